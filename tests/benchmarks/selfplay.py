"""Many expert games at once, in plain arrays, for the benchmarks of strength and of honesty."""

from typing import NamedTuple

import numpy as np

from pokersol_widget.analysis.model import forecast
from pokersol_widget.analysis.model.expert import best_slots
from pokersol_widget.analysis.model.features import BIT_NUMBERS, WANTS, relative_points, table_scale
from pokersol_widget.analysis.model.inputs import as_they_stand
from pokersol_widget.analysis.model.network import NEXT_CARD
from pokersol_widget.engine.deal import deal


class Games(NamedTuple):
    cards: np.ndarray  # (games, 25)
    boards: np.ndarray  # (26, games, 25): before each move, and at the end
    points: np.ndarray  # (games, 10)

    def hands(self):
        """(games, 10, 10): 1 for the hand that each line made."""
        return forecast.board_chances(self.boards[-1], self.points).round()

    def scores(self):
        return np.einsum("glh,gh->g", self.hands(), self.points)

    def luck(self, first=0):
        """Each game's luck from one move on, as the network's extra output guesses it.

        Each card's luck is measured from its mean over the unseen cards, so the expectation is zero
        however bad the guess. Taking it from the scores narrows their interval, and adds no bias.
        """
        total = np.zeros(len(self.cards))
        for start in range(0, len(total), 100):
            part = slice(start, start + 100)
            for move in range(first, 25):
                total[part] += _card_luck(self.boards[move, part], self.cards[part, move], self.points[part])
        return total


def play(seed, games, scoring, random_moves=0):
    """The deals of ``simulate`` with this seed: some moves at random, and then the expert's."""
    cards = np.array([[card.index for card in deal(f"{seed}/{game}")] for game in range(games)])
    points = np.tile(np.array(scoring.points, dtype=float), (games, 1))
    boards, rng = np.full((26, games, 25), -1, dtype=np.int8), np.random.default_rng(1)
    for move in range(25):
        slots = boards[move].astype(np.intp)
        if move < random_moves:
            appeal = rng.random(slots.shape) * (slots < 0)
        else:
            appeal = best_slots(slots, cards[:, move], points)
        slots[np.arange(games), appeal.argmax(axis=1)] = cards[:, move]
        boards[move + 1] = slots
    return Games(cards, boards, points)


def interval(values, places=2, sign=""):
    """A mean with its 95% interval."""
    return f"{np.mean(values):{sign}.{places}f} ± {1.96 * np.std(values, ddof=1) / len(values) ** 0.5:.{places}f}"


def _card_luck(slots, cards, points):
    network = forecast.network("float32")
    inputs = forecast.as_numbers(as_they_stand(slots, relative_points(points)).inputs(), "float32")
    wants = network.gather(inputs.wants, inputs.places)
    by_want = network.layer(NEXT_CARD, network.states(inputs)).reshape(len(slots), 10, 3, -1)
    bids, if_won, regardless = np.moveaxis(by_want @ wants, 2, 0)
    gain = (network.shares(bids, inputs.empty) * if_won + regardless).sum(axis=1)
    unseen = wants[:, :, WANTS.index("any")].max(axis=1)
    came = gain[np.arange(len(slots)), BIT_NUMBERS[cards]]
    return (came - np.average(gain, axis=1, weights=unseen)) * table_scale(points)
