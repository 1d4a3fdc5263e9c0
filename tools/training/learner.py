"""The network in PyTorch, and its loss."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import torch

from pokersol_widget.analysis.model.features import OUT_OF_REACH, TYPICAL, WANTS
from pokersol_widget.analysis.model.inputs import OVERLAPPING, Boards, Inputs, as_they_stand
from pokersol_widget.analysis.model.network import BID_LIMIT, NEXT_CARD, Network

from .settings import Settings

Weights = dict[str, Any]

#: A whole number of vector registers.
_PADDED_DECK = 64
#: The bits of 1.0 in bfloat16, which NumPy lacks.
_BFLOAT_ONE = 0x3F80
_TYPICAL = torch.from_numpy(TYPICAL).float()
#: Of one line's relative points, under the American and the English table alike.
_USUAL_VARIANCE = 1.8


class Targets(NamedTuple):
    """What self-play found out about B boards. Points are relative ones."""

    points: Any  #: (B, 10): the table
    hands: Any  #: (B, 10, 10): the chances to learn
    values: Any  #: (B, 10): each line's points to learn, with luck taken out
    card: Any  #: (B,): the bit of the card that came next
    slot: Any  #: (B,): where it was best
    swing: Any  #: (B, 10): what it did to each line's points


class _Relu(torch.autograd.Function):  # type: ignore[misc,unused-ignore]
    """ReLU whose gradient needs no mask of booleans, which compiled code is very slow to store."""

    @staticmethod
    def forward(context: Any, values: Any) -> Any:
        result = values.relu()
        context.save_for_backward(result)
        return result

    @staticmethod
    def backward(context: Any, gradient: Any) -> Any:
        (result,) = context.saved_tensors
        return gradient * (result * 1e12).clip(max=1)


class TorchNetwork(Network):
    """Runs in the given precision, apart from the last layer."""

    xp = torch

    def __init__(self, weights: Weights, dtype: Any) -> None:
        super().__init__({k: v if k.startswith("hands") else v.to(dtype) for k, v in weights.items()})

    def add(self, scratch: Any, values: Any) -> Any:
        return scratch + values

    def relu(self, scratch: Any) -> Any:
        return _Relu.apply(scratch)

    def bounded_exp(self, scratch: Any) -> Any:
        bounded = scratch.detach().clip(-BID_LIMIT, BID_LIMIT)
        return (bounded + (scratch - scratch.detach())).exp()

    def gather(self, values: Any, places: Any) -> Any:
        return values.index_select(0, places.flatten()).unflatten(0, places.shape)

    def masked_sum(self, values: Any, mask: Any) -> Any:
        return (values * mask[..., None]).sum(0)


def initial_weights(settings: Settings) -> Weights:
    features = as_they_stand(np.full((1, 25), -1), np.zeros((1, 10))).lines.features.shape[1]
    width, hidden, message = settings.width, settings.hidden, settings.message
    weights: Weights = {}

    def layer(name: str, inputs: int, outputs: int, gain: float = 1.0, bias: bool = False) -> None:
        weights[name] = torch.randn(inputs, outputs) * gain / inputs**0.5
        if bias:
            weights[f"{name}.bias"] = torch.zeros(outputs)

    layer("embed.in", features, 3 * width, bias=True)
    layer("embed.out", 3 * width, width)
    for number in range(settings.rounds):
        winnings = settings.bids * len(WANTS) * (number == settings.rounds - 1)
        layer(f"round{number}.message", width, message, 0.5, bias=True)
        layer(f"round{number}.crossing", width, message, 0.5)
        layer(f"round{number}.overlap", OVERLAPPING**2, message, 0.5)
        layer(f"round{number}.board", 2 * width, hidden, 0.5, bias=True)
        layer(f"round{number}.in", width + message + winnings, hidden)
        layer(f"round{number}.out", hidden, width, 0.3)
    if settings.bids:
        layer("bids", width, settings.bids * len(WANTS), 0.5, bias=True)
    layer("hands", width, 11, 0.1, bias=True)
    layer(NEXT_CARD, width, 3 * len(WANTS), 0.02, bias=True)
    return {name: value.requires_grad_() for name, value in weights.items()}


def tensors(boards: Boards, settings: Settings) -> Inputs:
    dtype = torch.bfloat16 if settings.bfloat16 else torch.float32
    features, places, wants, overlaps, empty, prior = boards.inputs(_PADDED_DECK)
    return Inputs(
        torch.from_numpy(features).to(dtype).contiguous(),
        torch.from_numpy(places),
        torch.from_numpy(np.multiply(wants, _BFLOAT_ONE, dtype=np.int16)).view(torch.bfloat16).to(dtype),
        torch.from_numpy(np.sqrt(np.ascontiguousarray(overlaps), dtype=np.float32)).to(dtype),
        torch.from_numpy(np.ascontiguousarray(empty)).to(dtype),
        torch.from_numpy(prior),
    )


def forecast(weights: Weights, inputs: Inputs) -> tuple[Any, Any]:
    """Each line's log-chance of each hand, and its state."""
    network = TorchNetwork(weights, inputs.features.dtype)
    state = network.states(inputs)
    return network.logits(state.float(), inputs).log_softmax(-1), state


def next_card(weights: Weights, state: Any, wants: Any, empty: Any, card: Any) -> tuple[Any, Any]:
    """Guess, for the card that comes next, (B, 25) logits of its best slot and each line's (B, 10) luck.

    Luck is measured from its own mean over the unseen cards. So its expectation is zero however bad the
    guess, and taking it out of a target lowers the variance and adds no bias.
    """
    network = TorchNetwork(weights, state.dtype)
    by_want = network.layer(NEXT_CARD, state).unflatten(-1, (3, -1))
    bids, if_won, regardless = (by_want @ wants).float().unbind(2)
    empty = empty.float()
    unseen = wants[:, :, WANTS.index("any")].amax(1, keepdim=True).float()
    came = torch.nn.functional.one_hot(card, _PADDED_DECK).float()[:, None]
    gain = network.shares(bids.detach(), empty) * if_won + regardless
    luck = (gain * (came - unseen / unseen.sum(-1, keepdim=True))).sum(-1)
    bid = (bids * came).sum(-1)
    logits = bid[:, :5, None] + bid[:, None, 5:] + OUT_OF_REACH * (1 - empty[:, :5])
    return logits.flatten(1), luck


def loss(weights: Weights, inputs: Inputs, targets: Targets) -> Any:
    """The loss, followed by some of its parts for the log."""
    log_chances, state = forecast(weights, inputs)
    wants = inputs.wants.unflatten(0, (-1, 10))
    logits, luck = next_card(weights, state, wants, inputs.empty, targets.card)
    hands = -(targets.hands * log_chances).sum(-1).mean()
    error = (log_chances.exp() * targets.points[:, None]).sum(-1) - targets.values
    move = torch.nn.functional.cross_entropy(logits, targets.slot)
    surprise = targets.swing - luck
    # A table that pays mostly for rare hands has wild scores, and would drown the rest.
    variance = targets.points**2 @ _TYPICAL
    weight = (_USUAL_VARIANCE / variance.clip(min=_USUAL_VARIANCE)) ** 1.5

    def squared(by_line: Any) -> Any:
        return (weight * (by_line.sum(-1) ** 2 + 0.5 * (by_line**2).sum(-1))).mean()

    def of_total(by_line: Any) -> Any:
        return (weight * by_line.sum(-1) ** 2).mean()

    total = 2 * hands + squared(error) + 0.3 * squared(surprise) + 0.05 * move
    return total, torch.stack([of_total(error), of_total(surprise) / of_total(targets.swing), move]).detach()
