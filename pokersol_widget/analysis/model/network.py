"""The forecast network, written once: NumPy runs it for hints, and PyTorch runs the same code to train it.

Each line is embedded alone. Then, in rounds, a line hears from the lines that cross it at an empty square
and from the board as a whole. Before the last round the lines bid for every unseen card, and each learns
how many of the cards that it wants it can expect to get.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from .features import LOG_RAREST
from .inputs import Inputs

#: Bids are cut off here so that the product of two exponentials stays in range.
BID_LIMIT = 12.0
#: The layer that guesses where each next card would go, for a shortlist, and what luck it would bring.
NEXT_CARD = "next card"


class Network:
    """The layers, over NumPy arrays. Training overrides the few operations that PyTorch spells otherwise."""

    xp: Any = np

    def __init__(self, weights: Mapping[str, Any]) -> None:
        self.weights = weights
        self.rounds = sum(name.endswith(".message") for name in weights)

    def states(self, inputs: Inputs) -> Any:
        """(B, 10, width): all that the network has worked out about each line."""
        hidden = self.relu(self.layer("embed.in", inputs.features))
        state = self.gather(self.layer("embed.out", hidden), inputs.places)
        for number in range(self.rounds):
            heard = [state, self._messages(f"round{number}", state, inputs)]
            if number == self.rounds - 1 and "bids" in self.weights:
                heard.append(self._winnings(state, inputs))
            state = state + self._update(f"round{number}", state, self.xp.concatenate(heard, axis=-1))
        return state

    def logits(self, state: Any, inputs: Inputs) -> Any:
        """(B, 10, 10): each line's log-odds of each hand.

        The network also says how far to go by the odds of filling the line at random, which count for
        little at the start and are the whole truth for the last card.
        """
        outputs = self.layer("hands", state)
        known = inputs.prior.clip(min=LOG_RAREST)
        return outputs[..., :10] + outputs[..., 10:] * known / 2 + (inputs.prior - known)

    def shares(self, bids: Any, empty: Any) -> Any:
        """Turn (B, 10, ...) bids for cards into each line's chance of getting each card.

        A card goes to an empty square by a softmax of its row's bid plus its column's. The exponential of
        that sum is a product, so no array of squares by cards is needed.
        """
        boards = len(bids)
        appetite = self.bounded_exp(bids).reshape(boards, 2, 5, -1)
        claims = appetite * (empty.reshape(boards, 2, 5, 5) @ self._other_side(appetite))
        total = claims[:, :1].sum(axis=2, keepdims=True) + 1e-12
        return (claims / total).reshape(bids.shape)

    def _messages(self, name: str, state: Any, inputs: Inputs) -> Any:
        """What a line's empty squares tell it, summed. Each knows both its lines, and what both want."""
        boards = len(state)
        own = self.layer(f"{name}.message", state).reshape(boards, 2, 5, -1)
        crossing = self._other_side(self.layer(f"{name}.crossing", state).reshape(boards, 2, 5, -1))
        squares = self.layer(f"{name}.overlap", inputs.overlaps).reshape(5, boards, 2, 5, -1)
        squares = self.add(self.add(squares, own), self.xp.moveaxis(crossing, 2, 0)[:, :, :, None])
        is_empty = self.xp.moveaxis(inputs.empty, 2, 0).reshape(5, boards, 2, 5)
        return self.masked_sum(self.relu(squares), is_empty).reshape(boards, 10, -1)

    def _winnings(self, state: Any, inputs: Inputs) -> Any:
        """For each kind of bid and each set of wanted cards, how many of the set a line wins."""
        wants = self.gather(inputs.wants, inputs.places)
        boards, lines, kinds, _ = wants.shape
        bids = self.layer("bids", state).reshape(boards, lines, -1, kinds) @ wants
        won = self.shares(bids, inputs.empty) @ wants.swapaxes(2, 3)
        return self.xp.log1p(won.reshape(boards, lines, -1))

    def _update(self, name: str, state: Any, heard: Any) -> Any:
        boards = len(state)
        sides = state.reshape(boards, 2, 5, -1).sum(axis=2) / 5
        board = self.layer(f"{name}.board", self.xp.concatenate([sides, self._other_side(sides)], axis=-1))
        hidden = self.add(self.layer(f"{name}.in", heard).reshape(boards, 2, 5, -1), board[:, :, None])
        return self.layer(f"{name}.out", self.relu(hidden)).reshape(state.shape)

    def _other_side(self, values: Any) -> Any:
        """Swap rows for columns in a (B, 2, ...) array."""
        return self.xp.flip(values, (1,))

    def layer(self, name: str, values: Any) -> Any:
        result = values.reshape(-1, values.shape[-1]) @ self.weights[name]
        if f"{name}.bias" in self.weights:
            result = self.add(result, self.weights[f"{name}.bias"])
        return result.reshape(*values.shape[:-1], -1)

    def add(self, scratch: Any, values: Any) -> Any:
        scratch += values
        return scratch

    def relu(self, scratch: Any) -> Any:
        return scratch.clip(0, np.inf, out=scratch)

    def bounded_exp(self, scratch: Any) -> Any:
        return np.exp(scratch.clip(-BID_LIMIT, BID_LIMIT, out=scratch), out=scratch)

    def gather(self, values: Any, places: Any) -> Any:
        return values.take(places, axis=0)

    def masked_sum(self, values: Any, mask: Any) -> Any:
        """The sum over the first axis of the vectors whose mask is 1."""
        return (np.moveaxis(mask, 0, -1)[..., None, :] @ np.moveaxis(values, 0, -2))[..., 0, :]
