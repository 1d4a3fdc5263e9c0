import csv
import pickle
from html.parser import HTMLParser

import pytest
from openpyxl import load_workbook

import pokersol_widget as ps
from pokersol_widget.analysis.hints.review import review

ENDING = "5h 6s 8d 9c -- / Kh Ks Kd 2c 2d / Qh Qs 4d 4c -- / Jh Js Jd Ac 3s / -- Ts Ad Tc 3c"
ODD_NAMES = ["<img src=x onerror=alert(1)>", "=1+1", "+44 7700", "@Ada", "-Bo", "007", "$x$ & $y$", "Zoë;=2"]


def collect(games, **options):
    rows = "\n".join(f"{name}\t{game.to_code()}" for name, game in games)
    return ps.collect(f"Name\tCode\n{rows}", **{"review": False} | options)


def kinds(report):
    return [(problem.row, problem.kind) for problem in report.problems]


@pytest.fixture(scope="module")
def games(play):
    return {name: play(name) for name in ("Ada", "Bo", "Cy")}


@pytest.fixture(scope="module")
def reviewed(games):
    return collect(games.items(), seed="Stats  101", review=True)


def test_a_score_comes_from_the_replay_and_not_from_the_form(play):
    game = play("Ada")
    frame = ps.collect(f"Name,Score,Code\nAda,999,{game.to_code()}", review=False).to_frame()
    assert frame[["name", "score", "row"]].to_numpy().tolist() == [["Ada", game.score, 2]]


def test_a_names_first_sound_entry_counts(read, codes):
    text = f"Name,Code\nAda,{codes['c'][:-1]}\nAda,{{a}}\n ADA ,{{b}}"
    assert read(text) == ({"Ada": "a"}, [(2, "Ada", "mistyped"), (4, "ADA", "second entry")])


def test_the_seed_decides_the_deal_and_without_it_the_majority_does(play):
    games = [("Ada", play(1)), ("Bo", play(2, seed=7)), ("Cy", play(3, seed=7))]
    assert kinds(collect(games, seed="stats 101")) == [(3, "another deal"), (4, "another deal")]
    assert kinds(collect(games)) == [(2, "another deal")]
    assert "3s Ks 7s" in collect(games).problems[0].cause


def test_cards_laid_out_beforehand_are_another_deal(play):
    honest = play(1)
    arranged = play(2, start=honest.positions[20].board)
    assert kinds(collect([("Ada", honest), ("Bo", arranged)], seed="stats 101")) == [(3, "another deal")]


def test_tables_are_never_pooled(play):
    english = [("Ada", play(number, scoring="english")) for number in range(3)]
    games = [*english, ("Bo", play(4)), ("Cy", play(5))]
    assert (collect(games).scoring, list(collect(games).games)) == (ps.AMERICAN, ["Bo", "Cy"])
    asked = collect(games, scoring="english")
    assert kinds(asked) == [
        (3, "second entry"),
        (4, "second entry"),
        (5, "another table"),
        (6, "another table"),
    ]
    assert "American, not English" in asked.problems[-1].cause


def test_both_grids_count_and_help_and_copies_are_marked(play):
    helped = play(2)
    helped.undo()
    helped.redo()
    report = collect([("Ada", play(1, grid="floating")), ("Bo", helped), ("Cy", helped)])
    assert report.to_frame()[["grid", "assisted", "same_as"]].to_numpy().tolist() == [
        ["floating", False, ""],
        ["fixed", True, ""],
        ["fixed", True, "Bo"],
    ]
    assert "assisted, same game as Bo" in report._repr_html_()


def test_a_copied_game_is_marked_whatever_name_its_code_holds(play):
    codes = [play(1).to_code("Ada"), play(2).to_code("Bo"), play(1).to_code("Cy"), play(2).to_code()]
    report = ps.collect("Name,Code\n" + "\n".join(f"Di,{code}" for code in codes), review=False)
    assert [(each.name, each.same_as) for each in report.students] == [
        ("Ada", ""),
        ("Bo", ""),
        ("Cy", "Ada"),
        ("Di", "Bo"),
    ]


def test_the_table_of_problems_shows_only_the_start_of_a_mistyped_code(play):
    code = play(1).to_code("Ada")
    html = ps.collect(f"{code[:-1]}\n{code}", review=False).problems._repr_html_()
    assert f"{code[:12]}…&#x27; is mistyped" in html


def test_a_wrong_seed_gives_an_empty_report_that_says_why(games):
    report = collect(games.items(), seed="stats 102", review=True)
    assert (len(report.to_frame()), len(report.problems)) == (0, 3)
    assert "another deal" in report._repr_html_()
    assert repr(report) == "<ClassReport: 0 students, 3 problems>"
    with pytest.raises(ps.PokerSolitaireError, match="No game counts"):
        report.plot()


def test_losses_are_those_of_each_students_review(games, reviewed):
    reviews = {name: review(game) for name, game in games.items()}
    assert list(reviewed.to_frame()["loss"]) == pytest.approx([float(r.loss) for r in reviews.values()])
    for move in reviewed.moves:
        losses = {name: float(r.moves[move.number - 1].loss) for name, r in reviews.items()}
        assert move.mean_loss == pytest.approx(sum(losses.values()) / 3)
        assert move.loss == losses[move.name] == max(losses.values())
        assert move.position == games[move.name].positions[move.number - 1]
    means = [move.mean_loss for move in reviewed.moves]
    assert (len(means), means) == (25, sorted(means, reverse=True))


def test_costly_moves_open_in_the_explainer(games, reviewed):
    def opened(*move, **name):
        widget = reviewed.explain(*move, **name)
        return widget._screen.explainer.hint.position, widget.square

    first, fourth = reviewed.moves[0], reviewed.moves[3]
    assert opened() == (first.position, first.square)
    assert opened(fourth.number) == (fourth.position, fourth.square)
    assert opened(12, name="bo") == (games["Bo"].positions[11], games["Bo"].moves[11].square)


def test_after_a_guess_the_best_square_is_set_against_the_one_that_the_student_played(reviewed):
    move, widget = reviewed.moves[0], reviewed.explain()
    assert widget.step == 0
    assert "Guess first" in str(widget._screen.explainer.show())
    widget.square = move.best_square
    shown = str(widget._screen.explainer.show())
    assert f"Your choice, {move.best_square}, is" in shown
    assert f"The move played, {move.square}, is not the best" in shown
    assert f"On {move.square}" in shown


def test_a_move_that_is_not_there_is_refused(games, reviewed):
    with pytest.raises(ps.PokerSolitaireError, match="moves 1 to 25"):
        reviewed.explain(26)
    with pytest.raises(ps.PokerSolitaireError, match="under the name 'Di'"):
        reviewed.explain(3, name="Di")
    with pytest.raises(ps.PokerSolitaireError, match="review=True"):
        collect(games.items()).explain()


def test_taking_cards_back_on_a_board_leaves_the_report_alone(games):
    report = collect(games.items())
    before = report._repr_html_()
    for game in (report.expert, report.games["Ada"]):
        game.undo()
    assert report._repr_html_() == before


def test_a_class_can_play_on_from_a_position(play):
    start = ps.Position(ENDING, card="9d")
    report = collect([(f"P{number}", play(number, start=start)) for number in range(4)], review=True)
    assert sorted(move.number for move in report.moves) == [23, 24, 25]
    assert report.expert.start == start.board
    assert "Where the class lost" in repr(report.plot())


def test_the_expert_plays_the_same_cards_and_is_shown(games, reviewed):
    assert reviewed.expert.cards == games["Ada"].cards
    assert f"The expert scores {reviewed.expert.score} " in reviewed._repr_html_()
    scores = reviewed.plot().axes[0]
    assert sum(bar.get_height() for bar in scores.patches) == 3
    assert f"Expert {reviewed.expert.score}" in scores.get_legend_handles_labels()[1]


def test_names_stay_text_in_the_page(play):
    class Texts(HTMLParser):
        def handle_data(self, data):
            texts.append(data)

    texts = []
    report = collect([(name, play(name)) for name in ODD_NAMES * 2])
    Texts().feed(report._repr_html_() + report.problems._repr_html_())
    assert [texts.count(name) for name in ODD_NAMES] == [3] * len(ODD_NAMES)


def test_names_stay_text_in_saved_files(play, tmp_path):
    report = collect([(name, play(name)) for name in ODD_NAMES])
    report.save(tmp_path / "class.csv")
    report.save(tmp_path / "class.xlsx")
    with (tmp_path / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        saved = [row["name"] for row in csv.DictReader(file)]
    assert saved == [ODD_NAMES[0], "'=1+1", "'+44 7700", "'@Ada", "'-Bo", "'007", "$x$ & $y$", "Zoë;'=2"]
    cells = load_workbook(tmp_path / "class.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in ODD_NAMES]
    assert list(ps.collect(tmp_path / "class.xlsx", review=False).games) == ODD_NAMES


def test_saving_never_replaces_the_answers(codes, tmp_path):
    path = tmp_path / "answers.csv"
    path.write_text(f"Ada,{codes['a']}")
    with pytest.raises(ps.PokerSolitaireError, match="another name"):
        ps.collect(path, review=False).save(path)
    assert path.read_text() == f"Ada,{codes['a']}"


def test_a_report_can_be_pickled_after_its_games_were_read(games, reviewed):
    assert reviewed.games["ada"].score == games["Ada"].score
    copy = pickle.loads(pickle.dumps(reviewed))
    assert (copy.students, copy.games["ada"].score) == (reviewed.students, games["Ada"].score)


def test_a_second_try_at_the_deal_is_shown():
    game = ps.Game(seed=1)
    game.mark_seen_before()
    while not game.is_over:
        game.place(game.position.legal[0])
    report = ps.collect(game.to_code("Ada"), review=False)
    assert list(report.to_frame()["seen_before"]) == [True]
    assert "deal seen before" in report._repr_html_()
