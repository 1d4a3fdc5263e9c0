import json
import shutil
from pathlib import Path

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.practice import schedule as record
from tests.playing.played import played
from tests.widgets.front_end import ask, do

SAMPLE = Path(__file__).parents[2] / "samples/practice-1.jsonl"


def solve(w):
    answer = w.problem.answer
    assert w.answer(answer[0] if isinstance(answer, tuple) else answer)


def outcomes():
    return [attempt.outcome for attempt in record.attempts()]


def test_the_hint_and_the_solution_are_sent_only_when_their_time_comes():
    w = ps.practice("outs", seed=1)
    assert "full deck" not in json.dumps(w.snapshot)
    do(w, "hint")
    assert "full deck" in w.snapshot["attempt"]["hint"]
    do(w, "answer", text=str(w.problem.slips[0].wrong))
    assert "already down" in w.snapshot["attempt"]["html"]
    assert "That leaves 9" not in json.dumps(w.snapshot)
    do(w, "answer", text=str(w.problem.answer))
    assert "That leaves 9" in w.snapshot["solution"]["html"]


def test_the_tally_and_the_record_count_each_problem_once():
    w = ps.practice(seed=1)
    solve(w)
    do(w, "next")
    do(w, "answer", text="no idea")
    do(w, "answer", text="99")
    assert outcomes() == ["right", "missed"]
    solve(w)
    do(w, "next")
    w.reveal()
    w.next()
    do(w, "next")
    w.hint()
    solve(w)
    assert w.tally == {"first_try": 1, "later_try": 2, "revealed": 1, "skipped": 1}
    assert (
        w.snapshot["score"] == "1 of 5 problems right first time, 2 right in the end, 1 revealed, 1 skipped."
    )
    assert outcomes() == ["right", "missed", "missed", "skipped", "missed"]


def test_mixed_practice_goes_through_every_topic_from_the_easiest():
    w, asked = ps.practice(), []
    for _ in ps.topics:
        asked.append((w.problem.topic, w.problem.level))
        solve(w)
        w.next()
    assert asked == [(topic, 1) for topic in ps.topics]


def test_a_topic_gets_harder_only_after_a_success():
    w, levels = ps.practice("ways"), []
    for is_right in (False, False, True, True, True):
        levels.append(w.problem.level)
        solve(w) if is_right else w.reveal()
        w.next()
    assert levels == [1, 1, 1, 2, 3]


def test_a_miss_comes_back_in_a_later_sitting_as_a_fresh_problem():
    w = ps.practice()
    missed = w.problem
    w.reveal()
    for _ in range(2):
        w.next()
        solve(w)
    again = ps.practice()
    assert (again.problem.topic, again.problem.level) == (missed.topic, missed.level)
    assert again.position != missed.position
    assert "missed" in again.snapshot["remark"]


def test_every_entry_of_the_menu_gives_a_problem_and_changing_it_skips_nothing():
    w = ps.practice()
    for subject, _ in [option for group in w.snapshot["menu"] for option in group["options"]][1:]:
        do(w, "subject", value=subject)
        assert w.topic == w.snapshot["subject"] == subject
        assert w.problem.topic == subject or subject in ("my mistakes", "where does it go?")
    assert not any(w.tally.values())
    assert outcomes() == []


@pytest.mark.parametrize("name", [ps.Principle.DUMP_LINE, "use the dump line", "DUMP_LINE", "dump line"])
def test_a_principle_is_practised_by_any_of_its_names(name):
    assert ps.practice(name).problem.topic == "Use the dump line"


def test_an_unknown_topic_is_refused_and_changes_nothing():
    with pytest.raises(ps.PokerSolitaireError, match=r"no practice called 'flushes'.*'my mistakes'"):
        ps.practice("flushes")
    w = ps.practice("outs")
    before = w.problem
    assert "no practice called" in ask(w, "subject", value="flushes")
    assert (w.topic, w.problem) == ("outs", before)


def test_my_mistakes_are_the_costliest_moves_shuffled():
    moves = sorted(
        ps.review(played(5, ps.strategies.greedy, grid="floating")).moves, key=lambda move: -move.loss
    )
    w = ps.practice("My Mistakes")
    for move in moves[:3]:
        (slip,) = w.problem.slips
        assert ps.hint(w.position).loss(slip.wrong) == pytest.approx(move.loss, abs=0.01)
        assert w.position.board.slots != move.position.board.slots
        assert f"at move {move.number} " in w.problem.prompt
        solve(w)
        w.next()
    assert not w.answer(w.problem.slips[0].wrong)
    assert "what you chose in the game" in w.snapshot["attempt"]["html"]


def test_with_no_mistakes_it_says_so_and_asks_about_other_games():
    w = ps.practice("my mistakes")
    assert "no mistakes to practise yet" in w.snapshot["remark"]
    assert w.problem.topic in map(str, ps.Principle)


def test_the_stored_sample_opens_and_what_is_damaged_or_newer_is_skipped_and_kept(home):
    (home / "practice").mkdir()
    stored = Path(shutil.copy(SAMPLE, home / "practice"))
    line = stored.read_text().splitlines()[0]
    spoilt = [line.replace('"format": 1', '"format": 2'), line.replace("missed", "lost"), line[:30]]
    stored.write_text(text := "\n".join([stored.read_text(), *spoilt]))
    assert outcomes() == ["missed", "right", "skipped", "missed"]
    w = ps.practice()
    assert (w.problem.topic, w.problem.level) == ("bayes", 1)
    w.reveal()
    assert stored.read_text() == text
