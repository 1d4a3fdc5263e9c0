"""Deciding whose work each code is, and which counts, for games and homework alike. Every conflict is listed."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from ...engine.errors import ParseError, quote
from ...engine.formats.checked_code import bare_code
from .codes import name_in
from .hand_ins import HandIn, HandIns
from .listing import Flagged, FlaggedRows, Kind
from .names import account_key, agree, name_key, plain_words
from .roster import Roster

T = TypeVar("T")


class Work(Generic[T]):
    """A hand-in, with who it is from and what its code holds."""

    contents: T

    def __init__(self, hand_in: HandIn, *, is_chosen: bool, roster: Roster) -> None:
        self.hand_in, self.row, self.accounts = hand_in, hand_in.row, hand_in.accounts
        self.account = account_key(self.accounts[0]) if self.accounts else ""
        typed, given = name_in(hand_in.code), hand_in.name
        #: The name in the code.
        self.typed = typed
        # An ID says nothing for or against a name.
        is_id = bool(re.search(r"[\d@]", typed)) and not re.search(r"\d", given)
        is_alike = bool(typed and given) and agree(typed, given)
        #: Whether the source bears out the name in the code, and whether it gainsays it.
        self.is_borne_out = is_alike or any(
            account_key(typed) == account_key(each) or agree(typed, each.partition("@")[0])
            for each in self.accounts
        )
        self.is_gainsaid = not self.is_borne_out and bool(
            typed and given and not is_id and given not in self.accounts
        )
        if given and (is_chosen or not typed or (self.accounts and not is_alike)):
            self.name = given
        else:
            self.name = max(typed, given * is_alike, key=len) or "".join(self.accounts[:1])
        #: Their place on the roster: by the account, and by the ID in the code.
        self.sender, self.owner = roster.find(self.accounts, given), roster.find([typed])
        self.student: Hashable = self.account or (
            name_key(self.name),
            name_key(given) * (not is_alike and bool(typed)),
        )
        if (place := self.owner if self.sender is None else self.sender) is not None:
            self.student, self.name = (
                place,
                roster[place].name or (self.name if given else roster[place].ids[0]),
            )
            self.accounts = tuple(dict.fromkeys(self.accounts + roster[place].ids))


class Checker(Generic[T]):
    """Goes through a class's hand-ins. Each counts or is listed, so that none is dropped silently."""

    def __init__(self, hand_ins: HandIns, read: Callable[[str], T], roster: Roster | None = None) -> None:
        self._roster = roster or Roster()
        self._all = [
            Work[T](each, is_chosen=hand_ins.is_chosen, roster=self._roster) for each in hand_ins.items
        ]
        self._flags: list[tuple[Work[T], Kind, str, bool]] = []
        self._refused: set[Work[T]] = set()
        accounts = {account_key(each) for work in self._all for each in work.hand_in.accounts}
        for work in self._all:
            if (
                not (self._roster or work.is_borne_out)
                and work.account
                and account_key(work.typed) in accounts
            ):
                work.is_gainsaid, work.name = True, work.hand_in.name or work.accounts[0]
        # A quiz has a row for each question, and only one of a student's rows need hold a code.
        heard = {work.student for work in self._all if work.hand_in.code}
        heard |= {(name_key(work.hand_in.name), "") for work in self._all if work.hand_in.code}
        for work in self._all:
            if not work.hand_in.fault:
                self._read(work, read)
                continue
            self._refused.add(work)
            if not work.name or work.student not in heard or work.hand_in.code:
                self.refuse(work, "no code", work.hand_in.fault)
                heard.add(work.student)

    @property
    def standing(self) -> list[Work[T]]:
        """The work that has not been refused."""
        return [work for work in self._all if work not in self._refused]

    @property
    def problems(self) -> FlaggedRows:
        flagged = (Flagged(work.row, work.name, *rest) for work, *rest in self._flags)  # type: ignore[arg-type]
        return FlaggedRows(sorted(flagged, key=lambda each: each.row))

    def refuse(self, work: Work[T], kind: Kind, cause: str) -> None:
        self._refused.add(work)
        self._flags.append((work, kind, cause, False))

    def settle(self) -> list[Work[T]]:
        """Each student's first work, once the caller has refused what is not for this class."""
        for work in self.standing:
            if work.sender is not None and work.owner is not None and work.sender != work.owner:
                self.refuse(
                    work,
                    "another name",
                    f"This code is for another student's problems: it holds {quote(work.typed)}.",
                )
        for group in _groups(self.standing, _code):
            self._refuse_copies(group)
        claims = Counter(account for account, _ in {(work.account, work.student) for work in self.standing})
        for group in _groups(self.standing, lambda work: work.student):
            self._refuse_later(group, claims)
        counting = self.standing
        self._note_conflicts(counting)
        for group in _groups(self._all, lambda work: name_key(work.name)):
            if len({work.student for work in group if work.hand_in.code}) > 1:
                _tell_apart(group)
        return counting

    def _read(self, work: Work[T], read: Callable[[str], T]) -> None:
        try:
            work.contents = read(work.hand_in.code)
        except ParseError as error:
            self.refuse(work, "mistyped", str(error))
        else:
            if not work.name:
                self.refuse(work, "no name", "This code holds no name, and nothing says who sent it.")

    def _refuse_copies(self, group: list[Work[T]]) -> None:
        """A code that two students sent is the work of the one whose name it holds, if that can be told."""
        owners = {work.student: work for work in group if work.typed and work.is_borne_out}
        if len(owners) == 1:
            [owner] = owners.values()
            for work in group:
                if work.student != owner.student:
                    self.refuse(
                        work,
                        "same code",
                        f"This is the code of {owner.name}, who sent it in row {owner.row}.",
                    )

    def _refuse_later(self, group: list[Work[T]], claims: Counter[str]) -> None:
        def first(reading: int) -> Work[T]:
            # Anyone can type a classmate's ID, so a row from the student's own account comes first.
            def doubt(work: Work[T]) -> int:
                return claims[work.account] if work.sender is None and work.owner is not None else 0

            return min(group, key=lambda work: (doubt(work), work.hand_in.order[reading], work.row))

        is_clear = first(0) is first(-1)
        kept = first(0) if is_clear else min(first(0), first(-1), key=lambda work: work.row)
        for work in group:
            if work is kept:
                continue
            cause = f"This is a second entry, so row {kept.row} counts."
            if _code(work) == _code(kept):
                cause = f"This is a second entry, with the same code as row {kept.row}."
            elif not is_clear:
                cause += (
                    " Check which came first: the dates can be read with the day or with the month first."
                )
            elif work.hand_in.order == kept.hand_in.order:
                cause = f"This is a second entry. No time says which came first, so row {kept.row} counts."
            if not work.account and _code(work) != _code(kept):
                cause += " If these are two students, give them different names or a column of addresses."
            if work.account and work.account == kept.account and name_key(work.typed) != name_key(kept.typed):
                cause += f" Both are from {work.accounts[0]}, under different names."
            if work.account and kept.account not in ("", work.account):
                cause += f" This row is from {work.accounts[0]}, and that one from {kept.accounts[0]}."
            self.refuse(work, "second entry", cause)

    def _note_conflicts(self, counting: list[Work[T]]) -> None:
        """List each row that counts but is in doubt, once, for its weightiest cause."""
        notes: dict[Work[T], tuple[Kind, str]] = {}

        def shared(key: Callable[[Work[T]], Hashable], kind: Kind, words: str) -> None:
            for first, *rest in _groups([work for work in counting if key(work)], key):
                for work in rest:
                    if not (kind == "same name" and first in notes):
                        notes.setdefault(work, (kind, f"{words} row {first.row}. Both count."))

        shared(_code, "same code", "This is the same code as")
        knows_accounts = any(work.sender is not None for work in counting)
        for work in counting:
            if work.is_gainsaid and not self._roster:
                sender = quote(work.hand_in.name or work.name)
                cause = f"The code holds the name {quote(work.typed)}, but is from {sender}."
                notes.setdefault(work, ("another name", f"{cause} It counts."))
            elif (
                knows_accounts
                and work.sender is None
                and (who := work.hand_in.accounts or (work.hand_in.name,))[0]
            ):
                cause = f"This is from {quote(who[0])}, who is not on the roster. It counts for the ID in the code."
                notes.setdefault(work, ("not on the roster", cause))
        shared(lambda work: work.account, "another name", "This account also sent another student's code, in")
        shared(
            lambda work: "".join(plain_words(work.typed)),
            "same name",
            "The name in this code is like the one in",
        )
        shared(
            lambda work: not work.account and name_key(work.hand_in.name), "same name", "This name is also in"
        )
        self._flags += [(work, kind, cause, True) for work, (kind, cause) in notes.items()]


def _code(work: Work[T]) -> str:
    return bare_code(work.hand_in.code)


def _groups(works: Iterable[Work[T]], key: Callable[[Work[T]], Hashable]) -> list[list[Work[T]]]:
    """The works that share a key with another."""
    groups = defaultdict(list)
    for work in works:
        groups[key(work)].append(work)
    return [group for group in groups.values() if len(group) > 1]


def _tell_apart(namesakes: list[Work[T]]) -> None:
    """Add to each name what makes its student another: "Ada Lee (4411)"."""
    for work in namesakes:
        if detail := "".join(work.accounts[:1]) or work.hand_in.name * (work.hand_in.name != work.name):
            work.name = f"{work.name} ({detail})"
