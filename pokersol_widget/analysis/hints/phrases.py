"""What a card does to a line, and which cards the line needs, as parts of sentences."""

from collections import Counter

from ...engine.cards import SUIT_NAMES, rank_name, suit_name
from ...engine.hands import HANDS, Hand
from ...engine.squares import SIDE
from ...wording import counted, listed, number, percent
from ..chance.outs import Cards
from .effects import FAMILIES, SETS, STRAIGHT_FLUSHES, Effect, blocked_outs
from .lines import Line
from .principles import Principle

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = {2: "second", 3: "third", 4: "fourth"}
#: Less than this rounds to 0.0.
_TRIFLE = 0.05


def contrasted(ours: Effect, theirs: Effect, principle: Principle) -> tuple[str, str]:
    """What the card does on the best square, and what it does on the other."""
    one, other = ours.line, theirs.line
    # A card that builds a draw always costs its line some pairs, which nobody needs telling.
    ends = tuple(hand for hand in ours.ends if hand not in SETS or not ours.builds)
    is_costly = ours.cost > ours.gain if ours.builds else ours.gain < 0
    merit = doing(ours._replace(ends=ends if is_costly else (), cuts=None))
    less = f"does less for {named(other, other.held)}" if other.held else f"only starts {other.name}"
    harm = doing(theirs) if theirs.builds or theirs.gain < 0 else less
    # The figures go to the side that carries the gap.
    loses = -theirs.gain > ours.gain
    hope = None if ours.builds or loses else ours.prospect
    if ours.builds and theirs.ends and not (loses or theirs.builds) and theirs.gain < 0:
        harm = f"rules out {theirs.ends[0].phrase} in {other.name}"
    if hope:
        merit += f", raising its {hope.label} chance to {rough(one, hope)}"
    joins = f"joins the {symbols(other.held)} in {other.name}"
    match principle:
        case Principle.COUNT_OUTS:
            return _by_outs(ours, theirs)
        case Principle.CHEAPEST_DRAW:
            cheap, dear = (round(each.without.chance_of(each.ends), 2) for each in (ours, theirs))
            more = ", a draw that would add more" if dear <= cheap else ""
            return _giving_up(ours), _giving_up(theirs) + more
        case Principle.KEEP_APART:
            fit = "sharing neither suit nor rank" if theirs.is_unrelated else "where it fits nothing"
            lost = f", ending {_chance_lost(theirs)}" if theirs.ends and loses else ""
            # A line that is no worse for the card only gains less than an empty one would.
            if theirs.gain > -ours.gain / 10 and ours.gain >= 4 * _TRIFLE:
                merit = f"starts {one.name}, adding {number(ours.gain, 1)} expected points there"
                lost = (
                    f", adding only {number(theirs.gain, 1)}" if theirs.gain >= _TRIFLE else ", for no gain"
                )
            return merit, f"{joins}, {fit}{lost}"
        case Principle.GATHER_RANKS if ours.is_second_rank:
            lifted = f"raising its full house chance to {rough(one, Hand.FULL_HOUSE)}"
            return f"gives {named(one, one.held)} a second rank, {lifted}", harm
        case Principle.BUILD_STRAIGHTS if theirs.is_far and not ours.builds:
            return (
                merit,
                f"is far in rank from the {symbols(other.held)} in {other.name}, leaving {_straights(other)}",
            )
        case Principle.DUMP_LINE:
            merit = f"goes in {named(one, one.held)}" + ", which has little to lose" * ours.is_dump
            return merit, harm if other.held else f"uses up the empty {other.name}"
        case Principle.SURE_POINTS:
            merit = f"{_building(ours, one.name)}, for a sure {number(one.scoring[one.made])}"
            if other.is_full and theirs.builds and other.scoring[other.made] >= one.scoring[one.made]:
                harm += f", which adds only {number(other.added)}"
            return merit, harm if theirs.builds or theirs.ends else f"completes nothing in {other.name}"
    if (
        ours.builds in SETS
        and theirs.builds in SETS
        and one.added <= other.added
        and principle is FAMILIES[SETS]
    ):
        return f"{merit}, with room for a full house", f"{harm}, which has no room for a full house"
    if (
        ours.builds
        and ours.builds is theirs.builds
        and principle in FAMILIES.values()
        and ours.builds not in SETS
    ):
        if len(one.cards) > len(other.cards):
            return merit, f"joins only the {symbols(other.held)} in {other.name}"
        merit = f"joins the {symbols(one.held)} in {one.name}, leaving {_straights(one, only='')}"
        return merit, f"{joins}, leaving {_straights(other)}"
    if ours.builds and other.held and not (theirs.builds or theirs.ends or theirs.cuts):
        nothing = "pairs nothing" if ours.builds in SETS else f"adds to no {ours.builds.label} draw"
        if ours.builds not in SETS and other.ways[ours.builds]:
            return merit, harm
        return merit, f"{nothing} in {named(other, other.held)}"
    if one.held and not (ours.builds or ours.ends or hope):
        merit += (
            ", which keeps to two ranks"
            if _ranks(one) == 2 and Hand.FULL_HOUSE in theirs.ends
            else f", doing {'less' if ours.gain < 0 else 'no'} harm"
        )
    return merit, harm


def doing(effect: Effect, *, aside: bool = False) -> str:
    """What the card does to a line, as a verb phrase. An aside is brief, and says only "its row" or "its column"."""
    line, without, builds, ends, cuts = effect
    name = f"its {line.direction}" if aside else line.name
    where, lost = name if aside else named(line, line.held), listed((hand.phrase for hand in ends), "or")
    is_third_rank = ends[:1] == (Hand.FULL_HOUSE,) and not line.is_full and _ranks(line) == 3
    if not line.held:
        return f"starts {name}"
    # Two cards towards a straight are no merit in a line that is the worse for them.
    if builds is Hand.STRAIGHT and len(line.held) == 1 and ends and effect.gain < 0 and not aside:
        return f"joins the {symbols(line.held)} in {name}, ending {_chance_lost(effect)}"
    if builds and aside:
        return _building(effect, name) + _at_a_cost(effect)
    if builds:
        but = f", but {'as a third rank ' * is_third_rank}ends {_chance_lost(effect)}" if ends else ""
        return _building(effect, name) + but
    ending = "" if aside or not ends else f", ending {_chance_lost(effect)}"
    if ends[:1] == (Hand.FLUSH,) and len(line.held) > 1:
        return f"breaks up the {_count(len(line.held))} {SUIT_NAMES[line.held[0].suit]} in {name}{ending}"
    if is_third_rank:
        return f"gives {where} a third rank{ending or f', ruling out {lost}'}"
    if ends and aside:
        return f"rules out {lost} in {name}"
    if ends:
        return _giving_up(effect)
    if cuts:
        return (
            f"cuts the chance of {cuts.phrase} in {where} from {rough(without, cuts)} to {rough(line, cuts)}"
        )
    return f"goes in {where}"


def briefly(effect: Effect, name: str) -> str:
    """What chiefly accounts for a line's gain or loss, with no figures."""
    line, worst = effect.line, min(HANDS, key=lambda hand: effect.rise([hand]))
    if not line.held:
        return f"starts {name}"
    if effect.builds and (effect.gain > 0 or effect.builds in SETS):
        return _building(effect, name) + _at_a_cost(effect)
    if effect.gain > 0 and effect.prospect:
        return f"makes {effect.prospect.phrase} likelier in {name}"
    if effect.gain < 0 and not line.ways[worst]:
        return f"rules out {worst.phrase} in {name}"
    is_cut = effect.gain < 0 and rough(line, worst) != rough(effect.without, worst)
    return f"makes {worst.phrase} less likely in {name}" if is_cut else f"goes in {name}"


def _at_a_cost(effect: Effect) -> str:
    """What the card builds is never told alone if the line is the worse for it."""
    return f", but rules out {effect.ends[0].phrase}" if effect.ends and effect.gain < 0 else ""


def _chance_lost(effect: Effect) -> str:
    chance = effect.without.chance_of(effect.ends)
    shown = percent(min(chance, 0.99), rough=True) if chance > 0.005 else "tiny"
    article = "an" if shown.startswith(("8", "11%", "18%")) else "a"
    return f"{article} {shown} chance of {listed((hand.phrase for hand in effect.ends), 'or')}"


def _giving_up(effect: Effect) -> str:
    line, loss = effect.line, f"gives up {_chance_lost(effect)}"
    if effect.builds:
        return f"{_building(effect, line.name)}, but {loss}"
    return f"{loss} in {named(line, line.held)}"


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
    return f"joins the {symbols(line.held)} in {name}, towards {hand.phrase}"


def _by_outs(ours: Effect, theirs: Effect) -> tuple[str, str]:
    hand, scarce, plenty = blocked_outs(ours, theirs)
    if ours.builds and not scarce:
        one, other = (_building(each, each.line.name) for each in (ours, theirs))
        if ours.line.is_full:
            few, many = (each.without.ways[each.line.made] for each in (ours, theirs))
            return (
                f"{one}, which {'only ' * bool(few)}{_other_cards(few)} could do",
                f"{other}, which {_other_cards(many)} could do",
            )
        unit = "out" if len(ours.line.cards) == SIDE - 1 else "way"
        more, fewer = (counted(each.line.ways[ours.builds], unit) for each in (ours, theirs))
        return f"{one}, with {more} to finish it", f"{other}, with only {fewer}"
    verb, purpose = ("blocks", f"for {hand.phrase}") if hand else ("crowds", "to match")
    return (
        f"{verb} {named(ours.line, ours.line.held)}, with only {some(scarce, hand)} left {purpose}",
        f"{verb} {named(theirs.line, theirs.line.held)}, with {some(plenty, hand)} left {purpose}",
    )


def some(cards: Cards, hand: Hand | None) -> str:
    """The unseen cards that help towards a hand, in a few words: "two threes", or "six hearts"."""
    ranks = Counter(card.rank for card in cards)
    if hand is Hand.FLUSH:
        return f"{_count(len(cards))} {suit_name(cards[0].suit)}{'s' * (len(cards) > 1)}"
    if len(ranks) > 2:
        return f"{_count(len(cards))} cards"
    if hand in STRAIGHT_FLUSHES:
        return f"the {listed(card.symbol for card in cards)}"
    return listed(_of_rank(count, rank) for rank, count in ranks.items())


def named(line: Line, cards: Cards) -> str:
    return f"{line.name} ({symbols(cards)})" if cards else line.name


def symbols(cards: Cards) -> str:
    """Cards in order of rank, as they are printed."""
    return " ".join(card.symbol for card in sorted(cards))


def rough(line: Line, hand: Hand) -> str:
    return percent(line.chances[hand], rough=True)


def _straights(line: Line, only: str = "only ") -> str:
    return f"{only}{_count(line.runs)} possible straight{'s' * (line.runs > 1)}"


def _ranks(line: Line) -> int:
    return len({card.rank for card in line.cards})


def _other_cards(count: int) -> str:
    return f"{_count(count)} other card{'s' * (count > 1)}"


def _count(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _of_rank(count: int, rank: int) -> str:
    return f"{_count(count)} {rank_name(rank, count)}"
