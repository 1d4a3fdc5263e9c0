import pokersol_widget as ps
from pokersol_widget.teaching.practice.progress import ProgressScreen
from pokersol_widget.widgets.shell import ScreenWidget
from tests.playing.played import played
from tests.widgets.front_end import ENDING, blocks, do, panel, requests_in, rows, words


def test_games_are_reviewed_a_few_at_a_time_and_then_the_screen_says_what_the_report_does():
    for seed in range(3):
        played(seed, start=ENDING)
    played(1)
    w = ScreenWidget(ProgressScreen())
    assert w.snapshot["next"] == {"type": "review"}
    do(w, "review")
    assert "2 of 4 done" in words(panel(w, "reviewing"))
    do(w, "review")
    report = ps.progress()
    assert "next" not in w.snapshot
    assert report.shown.verdict in words(panel(w, "trend"))
    assert len(blocks(panel(w, "trend"), "picture")) == 2
    assert rows(panel(w, "trend"))["One game"][0] == f"{report.to_frame()['loss'].iloc[-1]:.1f}"
    asked = []
    for request in list(requests_in(panel(w, "costs"))):
        do(w, "open", link=request["link"])
        asked.append(w.get_state()["_beneath"]["snapshot"]["subject"])
    ranking = list(report.by_principle()["principle"])
    assert asked == [ranking[0], "my mistakes", *ranking]
    do(w, "series", index=1)
    assert "All 3 games" in rows(panel(w, "trend"))


def test_with_no_games_the_screen_says_what_to_do():
    assert "Play one to the end" in words(panel(ScreenWidget(ProgressScreen()), "trend"))


def test_practice_is_reported_by_topic_with_the_weakest_first():
    w = ps.practice("outs")
    w.answer(w.problem.answer)
    w.topic = "bayes"
    for _ in range(3):
        w.reveal()
        w.next()
    w.next()
    w.topic = "use the dump line"
    w.answer(w.problem.answer[0])
    assert "2 of 5 problems right first time. “Bayes' rule” needs the most work" in ps.progress().summary()
    shown = panel(ScreenWidget(ProgressScreen()), "practice")
    assert list(rows(shown).items()) == [
        ("Bayes' rule", ["0 of 3", "–"]),
        ("Counting outs", ["1 of 1", "1"]),
        ("Where does it go?", ["1 of 1", "–"]),
    ]
    assert "topic=bayes" in next(iter(requests_in(shown)))["link"]
