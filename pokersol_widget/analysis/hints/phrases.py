"""What a card does to a line, and which cards the line needs, as parts of sentences."""

from collections import Counter

from ...engine.cards import SUIT_NAMES, rank_name, suit_name
from ...engine.hands import Hand
from ...wording import counted, listed, number, percent
from ..chance.outs import Cards
from .effects import LIVE, SETS, STRAIGHT_FLUSHES, Effect, Family, blocked_outs, has_more_room, has_more_runs
from .lines import Line
from .principles import Principle
from .valuation import loss_places

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = {2: "second", 3: "third", 4: "fourth"}


def contrasted(ours: Effect, theirs: Effect, principle: Principle | None) -> tuple[str, str]:
    """What the card does on the best square, and what it does on the other, with the figures that set them apart."""
    one, other = ours.line, theirs.line
    merit, harm = doing(ours), doing(theirs, principle)
    if (
        ours.builds is theirs.builds
        and ours.family not in ((), SETS)
        and not (other.is_full or theirs.spoils)
    ):
        harm = _joining(other)
    match principle:
        case Principle.COUNT_OUTS:
            return _by_outs(ours, theirs)
        case Principle.BUILD_STRAIGHTS if has_more_runs(ours, theirs):
            more, fewer = (
                f"{_count(line.runs)} possible straight{'s' * (line.runs > 1)}" for line in (one, other)
            )
            return f"{_joining(one)}, leaving {more}", f"{_joining(other)}, leaving only {fewer}"
        case Principle.GATHER_RANKS if has_more_room(ours, theirs):
            return (
                f"{merit}, with room for a full house",
                f"{_building(theirs, other.name)}, without that room",
            )
        case Principle.CHEAPEST_DRAW:
            cheap, dear = (round(each.without.chance_of(each.ends), 2) for each in (ours, theirs))
            if 0 < cheap <= dear and ours.rise(ours.ends) > theirs.rise(theirs.ends):
                return doing(ours, chances=True), doing(theirs, chances=True)
        case Principle.NEEDY_DRAW if ours.prospect and theirs.builds:
            merit += "" if one.held else f", towards {ours.prospect.phrase}"
            likely = f"already {rough(theirs.without, theirs.builds)} likely"
            joins = f"{_joining(other)}, where {theirs.builds.phrase} is"
            harm = f"{f'{harm}, which was' if other.is_full else joins} {likely}"
        case Principle() if theirs.spoils and -theirs.gain > max(
            0, ours.gain / (10 if ours.builds and other.held else 2)
        ):
            return _merit(ours, principle), doing(theirs, principle, chances=True)
        case Principle() if (
            ours.builds and not theirs.builds and abs(theirs.gain) < ours.gain / (5 if other.held else 3)
        ):
            little = f"{'does little for' if theirs.gain > 0 else 'does not help'} {_named(other)}"
            return _merit(ours, principle), little if other.held else f"only starts {other.name}"
    # Where both lines move the same way, only the points can say which does better.
    places = loss_places(ours.gain - theirs.gain, one.scoring)
    return (
        f"{merit}, {_change(ours, places, unit=' expected points')}",
        f"{harm}, {_change(theirs, places, 'only ')}",
    )


def _merit(effect: Effect, principle: Principle) -> str:
    """What the card does on the best square, where that needs no figure to be set against the other."""
    line = effect.line
    if principle is Principle.SURE_POINTS and not effect.spoils:
        return f"{doing(effect)}, for a sure {number(line.scoring[line.made])}"
    if principle is Principle.DUMP_LINE and effect.is_dump:
        return f"goes in {_named(line)}, which has little to lose"
    if line.held and not (effect.builds or effect.prospect):
        return f"goes in {_named(line)}, which {'has less to lose' if effect.gain < 0 else 'loses nothing'}"
    return doing(effect)


def _change(effect: Effect, places: int, only: str = "", unit: str = "") -> str:
    gain = round(effect.gain, places)
    size = number(abs(gain), places) + unit
    if gain > 0:
        return f"{'netting' if effect.spoils else 'adding'} {only}{size}"
    return f"losing {size}" if gain else "for no net gain"


def doing(effect: Effect, principle: Principle | None = None, *, chances: bool = False) -> str:
    """What the card does to a line, as a verb phrase. With ``chances``, it says how likely a spoilt hand was."""
    line, name, where = effect.line, effect.line.name, _named(effect.line)
    losing = _losing(effect, chances)
    if not line.held:
        suit = SUIT_NAMES[line.cards[0].suit]
        is_tied = effect.spoils[:1] == (Hand.FLUSH,)
        return (f"ties the empty {name} to {suit}" if is_tied else f"starts {name}") + losing * chances
    but = f", but {_spoiling(effect, chances)}" if effect.spoils else ""
    if effect.builds:
        return _building(effect, name) + but
    if principle is Principle.KEEP_APART and not effect.prospect:
        fit = "sharing neither suit nor rank" if effect.is_unrelated else "which it does not fit"
        fit = "where a straight is unlikely" if effect.distance == 1 else fit
        return f"{_joining(line)}, {fit}{losing * (chances or len(line.held) == 1)}"
    if effect.is_second_rank:
        return f"gives {where} a second rank, towards a full house{but}"
    if effect.prospect:
        return f"makes {effect.prospect.phrase} likelier in {where}{but}"
    if effect.ends[:1] == (Hand.FLUSH,) and len(line.held) > 1:
        return f"breaks up the {_count(len(line.held))} {SUIT_NAMES[line.held[0].suit]} in {name}{losing * chances}"
    if effect.is_third_rank:
        return f"gives {where} a third rank{losing}"
    if effect.is_far:
        return f"is far in rank from the {symbols(line.held)} in {name}{losing}"
    if effect.ends or (effect.spoils and not chances):
        # A long line is easy to find on the board, and takes too many words to list.
        return f"{_spoiling(effect, chances)} in {where if len(line.held) < 3 else name}"
    if effect.spoils:
        return f"cuts {name}'s chance of {effect.spoils[0].phrase}{_fall(effect)}"
    return f"gives {where} a second rank" if effect.without.ranks == 1 else f"goes in {where}"


def briefly(effect: Effect) -> str:
    """The same in few words, of a line that is called only "its row" or "its column"."""
    line, name, hope = effect.line, f"its {effect.line.direction}", effect.builds or effect.prospect
    spoilt = _spoiling(effect, most=1) if effect.spoils and effect.gain < 0 else ""
    if effect.builds in SETS or (effect.builds and line.is_full):
        return _building(effect, name) + (spoilt and f", but {spoilt}")
    if spoilt:
        return f"{spoilt} in {name}"
    if line.held and hope and effect.lift(hope) >= 1:
        return f"helps {name} towards {hope.phrase}"
    return f"{'makes little difference to' if line.held else 'starts'} {name}"


def _spoiling(effect: Effect, chances: bool = False, most: int = 2) -> str:
    if not effect.ends:
        return f"makes {effect.spoils[0].phrase} less likely"
    return f"loses {_chance_lost(effect)}" if chances else f"rules out {_either(effect.ends[:most])}"


def _losing(effect: Effect, chances: bool) -> str:
    """The same, as a clause that follows the cause."""
    if effect.ends:
        return f", ending {_chance_lost(effect)}" if chances else f", ruling out {_either(effect.ends)}"
    return (
        f", cutting the chance of {effect.spoils[0].phrase}{_fall(effect) * chances}" if effect.spoils else ""
    )


def _either(hands: Family) -> str:
    return listed((hand.phrase for hand in hands), "or")


def _fall(effect: Effect) -> str:
    return f" from {rough(effect.without, effect.spoils[0])} to {rough(effect.line, effect.spoils[0])}"


def _chance_lost(effect: Effect) -> str:
    chance = effect.without.chance_of(effect.ends)
    shown = percent(min(chance, 0.99), rough=True) if chance > 0.005 else "tiny"
    article = "an" if shown.startswith(("8", "11%", "18%")) else "a"
    return f"{article} {shown} chance of {_either(effect.ends)}"


def _joining(line: Line, name: str = "") -> str:
    return f"joins the {symbols(line.held)} in {name or line.name}"


def _building(effect: Effect, name: str) -> str:
    line, hand, card = effect.line, effect.builds, effect.line.cards[-1]
    assert hand
    same = sum(each.rank == card.rank for each in line.cards)
    if line.is_full:
        return (
            f"finishes {name} as {hand.phrase}" if hand in SETS[:3] else f"completes {hand.phrase} in {name}"
        )
    if hand is Hand.PAIR:
        return f"pairs the {rank_name(card.rank)} in {name}"
    if hand in SETS:
        return f"makes {_of_rank(same, card.rank) if same > 2 else hand.phrase} in {name}"
    if hand is Hand.FLUSH and len(line.held) > 1:
        return f"is the {_ORDINALS[len(line.cards)]} {suit_name(card.suit)} in {name}"
    if hand in STRAIGHT_FLUSHES and line.chances[hand] < LIVE:
        plain = max((Hand.STRAIGHT, Hand.FLUSH), key=line.chances.__getitem__)
        return f"{_joining(line, name)}, towards {plain.phrase} or even {hand.phrase}"
    return (
        f"{_joining(line, name)}, {'towards' if effect.lift(hand) >= 1 else 'still allowing'} {hand.phrase}"
    )


def _by_outs(ours: Effect, theirs: Effect) -> tuple[str, str]:
    hand, scarce, plenty = blocked_outs(ours, theirs)
    if ours.builds and not scarce:
        one, other = (_building(each, each.line.name) for each in (ours, theirs))
        if ours.line.is_full:
            few, many = (each.rivals for each in (ours, theirs))
            return (
                f"{one}, which {'only ' * bool(few)}{_other_cards(few)} could equal",
                f"{other}, which {_other_cards(many)} could equal",
            )
        more, fewer = (counted(each.line.ways[ours.builds], "out") for each in (ours, theirs))
        return f"{one}, with {more} to finish it", f"{other}, with only {fewer}"
    return (
        f"blocks {_named(ours.line)}, with only {some(scarce, hand)} left for {hand.phrase}",
        f"blocks {_named(theirs.line)}, with {some(plenty, hand)} left for {hand.phrase}",
    )


def some(cards: Cards, hand: Hand) -> str:
    """The unseen cards that help towards a hand, in a few words: "two threes", or "six hearts"."""
    ranks = Counter(card.rank for card in cards)
    if hand is Hand.FLUSH:
        return f"{_count(len(cards))} {suit_name(cards[0].suit)}{'s' * (len(cards) > 1)}"
    if len(ranks) > 2:
        return f"{_count(len(cards))} cards"
    if hand in STRAIGHT_FLUSHES:
        return f"the {listed(card.symbol for card in cards)}"
    return listed(_of_rank(count, rank) for rank, count in ranks.items())


def _named(line: Line) -> str:
    return f"{line.name} ({symbols(line.held)})" if line.held else line.name


def symbols(cards: Cards) -> str:
    """Cards in order of rank, as they are printed."""
    return " ".join(card.symbol for card in sorted(cards))


def rough(line: Line, hand: Hand) -> str:
    return percent(line.chances[hand], rough=True)


def _other_cards(count: int) -> str:
    return f"{_count(count)} other card{'s' * (count > 1)}"


def _count(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _of_rank(count: int, rank: int) -> str:
    return f"{_count(count)} {rank_name(rank, count)}"
