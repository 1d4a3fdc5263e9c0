"""Practice and progress in JupyterLab."""

from playwright.sync_api import expect

from tests.browser.jupyter import answered, overflows, press, violations


def test_problems_are_answered_one_after_another_from_the_keyboard(lab):
    w = lab.run("w = ps.practice('out comes', seed=1); w")
    keyboard = lab.page.keyboard
    press(w, "Hint")
    expect(w).to_contain_text("Count the outs.")
    w.get_by_label("Your answer").click()
    for _ in range(2):
        keyboard.type(lab.python("print(w.problem.answer)"))
        answered(w, lambda: keyboard.press("Enter"))
        expect(w).to_contain_text("By the complement rule")
        assert not violations(lab.page)
        answered(w, lambda: keyboard.press("Enter"))
    expect(w).to_contain_text("1 of 2 problems right first time, 1 right in the end.")
    answered(w, lambda: w.get_by_label("What to practise").select_option("Take sure points"))
    press(w, lab.python("print(w.problem.answer[0])"))
    expect(w).to_contain_text("2 of 3 problems right first time")


def test_progress_reviews_the_games_by_itself_and_leads_to_practice(lab):
    w = lab.run(
        "from pokersol_widget.teaching.practice.progress import ProgressScreen\n"
        "from pokersol_widget.widgets.shell import ScreenWidget\n"
        "for seed in range(3):\n"
        "    board = ps.play(seed=seed)\n"
        "    while not board.game.is_over:\n"
        "        board.game.place(ps.strategies.greedy(board.game.position))\n"
        "ScreenWidget(ProgressScreen())"
    )
    expect(w.get_by_role("img", name="Points lost")).to_be_visible()
    assert not violations(lab.page)
    assert not overflows(w)
    press(w, "Practise my mistakes")
    beneath = lab.widgets.nth(1)
    expect(beneath.get_by_label("What to practise")).to_have_value("my mistakes")
    press(beneath, "Reveal")
    lab.page.get_by_role("button", name="Close practice").click()
    expect(lab.widgets).to_have_count(1)


def test_a_prediction_shows_its_answer_only_after_a_choice(lab):
    w = lab.run("ps.predict('Which way?', 'down', choices=['up', 'down'], explanation='One heart has gone.')")
    expect(w.get_by_role("button")).to_have_text(["up", "down"])
    assert not violations(lab.page)
    press(w, "up")
    expect(w).to_contain_text("You said up. The answer is down.One heart has gone.")
