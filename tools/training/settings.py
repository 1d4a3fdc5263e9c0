"""Everything that a training run depends on. The defaults make the shipped weights."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """Each field is also an option of the training command."""

    seed: int = 1
    games: int = 224_000
    #: Games played in lockstep between updates, and boards in each optimiser step.
    games_at_once: int = 128
    batch: int = 640
    #: How often a board is learned from, on average, and how many batches of games it stays for.
    reuse: float = 2.0
    memory: int = 6
    rate: float = 0.003
    muon: bool = True
    #: How far a target looks down the game: the lambda of TD(lambda).
    trace: float = 0.6

    width: int = 64
    hidden: int = 96
    message: int = 32
    rounds: int = 2
    #: Kinds of bid that lines make for the unseen cards; 0 leaves the competition out.
    bids: int = 3

    #: Squares that self-play evaluates for each card, picked by the network's guess at its own move.
    shortlist: int = 4
    #: Take each card's predicted luck out of the targets.
    subtract_luck: bool = True
    #: Average the targets over every card that could have come, and take out the true luck. Very slow.
    all_next_cards: bool = False
    #: The share of games that open with a stretch of random or careless play.
    weak_games: float = 0.15
    #: The weights kept are a moving average over about this share of the run; 0 keeps the last.
    averaging: float = 0.02
    #: Fuse the network with torch.compile, which needs a C++ compiler.
    compile: bool = True
    #: Compute in bfloat16, which is quicker only on a processor that has instructions for it.
    bfloat16: bool = True

    def __post_init__(self) -> None:
        for name in ("games_at_once", "batch", "memory", "width", "hidden", "message", "rounds", "shortlist"):
            if getattr(self, name) < 1:
                raise ValueError(f"{name} cannot be {getattr(self, name)}. Use 1 or more.")
        if self.games < self.games_at_once:
            raise ValueError(f"{self.games} games is less than one batch. Use {self.games_at_once} or more.")
