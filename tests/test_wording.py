from fractions import Fraction

import pytest

from pokersol_widget.wording import one_in, percent


@pytest.mark.parametrize("power", range(1, 25))
@pytest.mark.parametrize("digit", [1, 4, 5, 9])
def test_a_possible_thing_never_rounds_to_impossible_or_certain(digit, power):
    small = Fraction(digit, 10**power)
    for chance in (small, 1 - small):
        assert 0 < float(percent(chance).strip("<>%")) < 100
        assert one_in(chance) not in ("never", "always", "1 in 1")


@pytest.mark.parametrize(
    ("chance", "texts"),
    [
        (Fraction(779, 1364), ("57.1%", "1 in 1.75")),
        (Fraction(1, 10), ("10.0%", "1 in 10")),
        (Fraction(1, 100), ("1.0%", "1 in 100")),
        (Fraction(5108, 2598960), ("0.20%", "1 in 509")),
        (0.00999, ("1.0%", "1 in 100")),
    ],
)
def test_a_chance_is_written_to_a_few_figures(chance, texts):
    assert (percent(chance), one_in(chance)) == texts
