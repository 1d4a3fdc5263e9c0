import shutil
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.practice import past_games as reviews
from pokersol_widget.teaching.practice.past_games import Mistake, PastGame, ReviewSummary
from pokersol_widget.teaching.practice.progress import Progress
from tests.playing.played import played
from tests.widgets.front_end import ENDING

SAMPLES = Path(__file__).parents[2] / "samples"
START = datetime(2024, 3, 1, 23, 30, tzinfo=UTC)


def made_up(losses, scoring=ps.AMERICAN, principle=ps.Principle.KEEP_SUITS):
    summaries = [ReviewSummary(25, 0, loss, (Mistake(5, loss, principle),)) for loss in losses]
    return [
        PastGame(str(at), START + timedelta(days=at), 100 - round(one.loss), scoring, "fixed", False, "", one)
        for at, one in enumerate(summaries)
    ]


@pytest.fixture
def reviewed(monkeypatch):
    """The games that get reviewed during a test."""
    games, summarise = [], reviews.summarise
    monkeypatch.setattr(reviews, "summarise", lambda game: games.append(game) or summarise(game))
    return games


def test_each_games_loss_and_each_principles_cost_are_those_of_its_review():
    games = [played(1), played(2, ps.strategies.greedy, grid="floating")]
    whole, report, costs = [ps.review(game) for game in games], ps.progress(), Counter()
    assert list(report.to_frame()["loss"]) == pytest.approx([float(one.loss) for one in whole])
    assert list(report.to_frame()["score"]) == [game.score for game in games]
    for move in (move for one in whole for move in one.moves if move.principles):
        costs[move.principles[0].label] += float(move.loss)
    ranking = report.by_principle()
    assert list(ranking["principle"]) == [label for label, _ in costs.most_common()]
    assert list(2 * ranking["loss_per_game"]) == pytest.approx([loss for _, loss in costs.most_common()])
    assert f"Practise “{costs.most_common()[0][0]}”" in report.summary()


def test_tables_assisted_games_and_late_starts_are_never_pooled():
    alone = played(1)
    before = ps.progress().by_principle()
    played(2, assisted=True)
    played(3, start=ENDING)
    assert ps.progress().by_principle().equals(before)
    english = played(4, scoring="english")
    assert len(ps.progress().to_frame()) == 4
    assert [len(series.games) for series in ps.progress().series] == [1, 1, 1, 1]
    assert ps.progress().shown.score.overall.mean == english.score
    assert ps.progress("American").shown.score.overall.mean == alone.score
    assert ps.progress(assisted=True).shown.name == "American table, assisted"
    assert "American table, played on from a position" in ps.progress()._repr_html_()
    with pytest.raises(ps.PokerSolitaireError, match="no assisted game under the English table"):
        ps.progress("english", assisted=True)


def test_a_game_is_reviewed_once_for_all_processes_and_again_by_another_model(
    reviewed, home, tmp_path, monkeypatch
):
    played(1, start=ENDING)
    first = ps.progress().to_frame()
    monkeypatch.setenv("POKERSOL_HOME", str(shutil.copytree(home, tmp_path / "copy")))
    assert ps.progress().to_frame().equals(first)
    assert len(reviewed) == 1
    monkeypatch.setattr(reviews, "_reviewer", lambda: "another")
    ps.progress()
    assert len(reviewed) == 2


def test_the_stored_samples_open_with_no_new_review(reviewed, home, monkeypatch):
    for folder in ("history", "reviews"):
        (home / folder).mkdir()
        shutil.copy(SAMPLES / f"{folder}-1.jsonl", home / folder)
    monkeypatch.setattr(reviews, "_reviewer", lambda: "5a3b1e00")
    assert len(ps.progress().to_frame()) == len(ps.history())
    assert ps.progress().by_principle()["loss"].sum() > 0
    assert not reviewed


def test_a_damaged_review_is_done_again_and_a_damaged_game_is_counted(home):
    played(1, start=ENDING)
    loss = ps.progress().shown.loss.overall.mean
    (stored,), (games,) = (home / "reviews").iterdir(), (home / "history").iterdir()
    stored.write_text(stored.read_text().replace('"loss": ', '"loss": NaN, "was": '))
    (games.parent / "more.jsonl").write_text(
        games.read_text().replace("moves: ", "moves: Z9 ").replace('"id": "', '"id": "x')
    )
    assert ps.progress().shown.loss.overall.mean == loss
    assert "Left out, because damaged: 1 game." in ps.progress()._repr_html_()


@pytest.mark.parametrize(
    ("losses", "words"),
    [
        ([40, 42, 44, 20, 22, 24], "You are improving. Your moves lost 42.0 points a game in your first 3"),
        ([20, 22, 24, 40, 42, 44], "That rise is larger than chance would explain."),
        ([20, 50, 30, 25, 45, 15], "No clear change yet."),
        ([20, 30], "lost 25.0 points a game. Finish 4 more games"),
        ([20], "lost 20.0 points in your one game."),
    ],
)
def test_the_words_say_whether_the_change_is_larger_than_chance(losses, words):
    report = Progress(made_up(losses))
    assert words in report.summary()
    assert words in report._repr_html_()


def test_the_advice_follows_the_latest_games():
    games = made_up([30] * 60) + made_up([5] * 60, principle=ps.Principle.DUMP_LINE)
    assert "Practise “Use the dump line”" in Progress(games).summary()
    assert Progress(games).by_principle()["principle"][0] == "Keep a suit together"


@pytest.mark.parametrize("games", [0, 1, 30])
def test_the_plot_has_a_dot_for_each_game(games):
    plot = Progress(made_up(range(1, games + 1))).plot()
    assert sum(len(dots.get_offsets()) for dots in plot.axes[0].collections[:1]) == games


def test_with_no_games_it_says_what_to_do():
    report = ps.progress()
    assert "ps.play()" in report._repr_html_()
    assert report.to_frame()["loss"].empty
    assert report.by_principle().empty


def test_times_are_local(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        report = Progress(made_up([20]))
        page, shown = report._repr_html_(), str(report.to_frame()["finished"][0])
    time.tzset()
    assert "on 2 Mar 2024 at 08:30" in page
    assert shown == "2024-03-02 08:30:00+09:00"
