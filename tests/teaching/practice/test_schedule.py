from pokersol_widget.teaching.practice.schedule import Attempt, Item, next_item


def asked(pool, count, outcome):
    """The items that a player is asked, as letters, when ``outcome(letter, times asked before)`` is how each goes."""
    attempts, letters = [], ""
    for _ in range(count):
        item = next_item([Item(letter, "") for letter in pool], attempts)
        attempts.append(Attempt(None, item, outcome(item.topic, letters.count(item.topic))))
        letters += item.topic
    return letters


def test_with_no_miss_everything_is_asked_before_anything_comes_back():
    assert asked("abcde", 10, lambda *_: "right") == "abcdeabcde"
    assert asked("abcde", 10, lambda *_: "skipped") == "abcdeabcde"


def test_a_miss_comes_back_after_two_problems_and_once_more_after_eight():
    order = asked("abcdefghijklmnopqrstuvwxyz", 28, lambda *seen: "missed" if seen == ("b", 0) else "right")
    assert order == "abcdbefghijklbmnopqrstuvwxyz"


def test_what_is_always_missed_is_asked_most_but_never_twice_running():
    order = asked("abcde", 40, lambda letter, _: "missed" if letter == "c" else "right")
    assert order.count("c") > 1.5 * max(order.count(letter) for letter in "abde")
    assert "cc" not in order


def test_a_run_of_misses_does_not_shut_out_what_is_new():
    assert set(asked("abcdefgh", 16, lambda *_: "missed")) == set("abcdefgh")


def test_a_pool_of_one_is_asked_again():
    assert asked("a", 3, lambda *_: "missed") == "aaa"
