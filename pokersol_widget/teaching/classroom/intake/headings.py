"""What a column's heading says that it holds."""

import re
import unicodedata
from typing import Literal, TypeAlias

Meaning: TypeAlias = Literal[
    "name", "first", "last", "person", "account", "id", "team", "code", "answer", "number", "attempt", "other"
]

#: Columns that can stand for a student, the best first.
NAMING: tuple[Meaning, ...] = ("name", "first", "last", "person", "account", "id", "team")

_NAME = (
    r"(?:full|student|nick|display)?names?|nom|nombre|nome|naam|navn|namn|nimi|имя|фио|姓名|お?名前|氏名|이름"
)
_FIRST = r"(?:first|given|fore) ?names?|first|vorname|prenom|voornaam|fornavn|fornamn|imie"
_LAST = (
    r"(?:last|family|sur) ?names?|last|nachname|familienname|nom de famille|apellidos?|cognome|sobrenome"
    r"|achternaam|etternavn|efternavn|efternamn|nazwisko|фамилия"
)
_ANY_NAME = rf"(?:{_FIRST}|{_LAST}|{_NAME})"
#: The only words that may stand round "name". With any other, as in "Name your best hand", it is not the student's.
_BEFORE = (
    r"q?\d+|what|is|s|are|please|enter|type|write|give|select|choose|your|the|full|preferred|real|legal|display"
    r"|student|pupil|player|participant|respondent|recipient|candidate|learner|university|college"
    r"|quel|est|votre|ton|wie|ist|lautet|dein|ihr|vollstandiger|cual|es|tu|su|qual|e|o|seu|il|tuo|je|jouw|ваше"
)
_AFTER = (
    r"\d+|please|here|below|required|complet[oe]?|in full|of (?:the )?(?:student|pupil)|(?:exactly )?as .*"
)


def _whole(pattern: str) -> re.Pattern[str]:
    """A pattern for all of a question, or for one of two that "and" joins."""
    return re.compile(rf"(?:^| and )(?:(?:{_BEFORE}) )*(?:{pattern})\d?(?: (?:{_AFTER}))*(?: and |$)")


def _among(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


_SOMEONE_ELSE = re.compile(r"\((?:of |your |the )*(?:teacher|instructor|tutor|partner|team|group)")
_CAMEL = re.compile("(?<=[a-z])(?=[A-Z][a-z])")
#: A quiz gives each question a column of points and one of feedback, headed with the question's words.
_MARKING = re.compile(r"^(?:points|feedback) - |\[(?:score|feedback)\]$", re.IGNORECASE)
#: The first that matches decides.
_MEANINGS: tuple[tuple[Meaning, re.Pattern[str]], ...] = (
    ("first", re.compile("^name first$")),
    ("last", re.compile("^name last$")),
    ("name", _whole(rf"{_ANY_NAME} (?:\w+ )?{_ANY_NAME}(?<!first name)(?<!last name)")),
    ("name", _whole(rf"(?:{_FIRST}) (?:\w+ )?(?:{_LAST})|(?:{_LAST}) (?:\w+ )?(?:{_FIRST})")),
    ("first", _whole(_FIRST)),
    ("last", _whole(_LAST)),
    ("name", _whole(rf"(?:{_NAME})(?: or \w+(?: \w+)?)?")),
    ("person", _whole(r"student|pupil|player|participant|respondent|sender|author|from|user|who are you")),
    (
        "account",
        _whole(
            r"(?:school )?e ?mail(?: address| adresse)?|adresse e ?mail|correo(?: electronico)?|direccion de correo.*"
            r"|login(?: id)?|net ?id|user ?name|nom d utilisateur|nombre de usuario|benutzername"
        ),
    ),
    (
        "id",
        _whole(
            r"student ?(?:id|number|no|code)|(?:school|sis|user|sis user) id|(?:student )?id number|matrikelnummer"
        ),
    ),
    (
        "team",
        _whole(
            r"(?:team|group)(?: s)?(?: ?names?| members| number| no| id)?|name of (?:your |the )?(?:team|group)"
            r"|which (?:team|group)(?: are you (?:in|on))?"
        ),
    ),
    ("number", re.compile("^id$")),
    ("attempt", re.compile("^(?:attempt|versuch|tentative|intento|tentativa|poging)(?: number| no)?$")),
    ("code", _among(r"codes?|codigo|codice|kod|kode|код")),
    ("answer", _among(r"response|answer|result|message|submission|online text")),
    (
        "other",
        _among(
            r"time|timestamp|date|score|points|grade|comments?|notes?|teacher|instructor|tutor|ta|professor"
            r"|partner|group|team|course|class|section|school|quiz|form|file|assignment|strategy"
        ),
    ),
)


def meaning_of(heading: str) -> Meaning | None:
    """What a heading stands over, or None if it gives no sign.

    >>> [meaning_of(each) for each in ("What is your name?", "Prénom", "Teacher's name", "Name your best hand")]
    ['name', 'first', 'other', None]
    """
    if _MARKING.search(heading):
        return "other"
    plain = unicodedata.normalize("NFKD", _CAMEL.sub(" ", heading[:200]).casefold())
    plain = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", plain))
    # "Class / name" asks for two things, and "Class name" for one.
    plain = re.sub("[/&+]", " and ", plain)
    whole, start = _first_meaning(plain), _first_meaning(re.sub(r"\(.*|(?<=[?.]) \D+$", "", plain))
    # A remark in brackets or a second sentence counts for nothing after "Name", unless it says whose name.
    return start if whole not in NAMING and start in NAMING and not _SOMEONE_ELSE.search(plain) else whole


def _first_meaning(text: str) -> Meaning | None:
    words = " ".join(re.findall(r"[^\W_]+", text))
    return next((meaning for meaning, pattern in _MEANINGS if pattern.search(words)), None)
