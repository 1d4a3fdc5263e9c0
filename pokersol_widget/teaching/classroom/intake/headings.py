"""What a column's heading says that it holds."""

import re
import unicodedata
from typing import Literal, TypeAlias

Meaning: TypeAlias = Literal[
    "code", "answer", "name", "first", "last", "person", "account", "id", "team", "other"
]

#: Columns that can stand for a student, the best first.
NAMING: tuple[Meaning, ...] = ("name", "first", "last", "person", "account", "id", "team")

_NAME = r"(?:full ?|student ?|nick|display)?names?|nom|nombre|nome|naam|navn|namn|nimi|имя|фио"
_FIRST = r"(?:first|given|fore) ?names?|^first$|vorname|prenom|voornaam|fornavn|fornamn|imie"
_LAST = (
    r"(?:last|family|sur) ?names?|^last$|nachname|familienname|nom de famille|apellidos?|cognome|sobrenome"
    r"|achternaam|etternavn|efternavn|efternamn|nazwisko|фамилия"
)
_SOMEONE_ELSE = (
    r"teacher|instructor|tutor|ta|professor|partner|group|team|course|class|section|school|quiz|form|file"
    r"|assignment|strategy"
)
_TEAM = (
    r"(?:team|group)(?: s)?(?: ?names?| members| number| no| id)?|name of (?:your |the )?(?:team|group)"
    r"|which (?:team|group)(?: are you (?:in|on))?"
)


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


_CAMEL = re.compile("(?<=[a-z])(?=[A-Z][a-z])")
#: A quiz gives each question a column of points and one of feedback, headed with the question's words.
_MARKING = re.compile(r"^(?:points|feedback) - |\[(?:score|feedback)\]$", re.IGNORECASE)
#: The first that matches decides.
_MEANINGS: tuple[tuple[Meaning, re.Pattern[str]], ...] = (
    ("team", _words(rf"^(?:(?:what s|what is) )?(?:your )?(?:{_TEAM})$")),
    (
        "other",
        _words(
            rf"(?!school (?:id|email))(?:{_SOMEONE_ELSE})(?: s)? (?:(?:first|last|full) )?(?:name|id|email|code)"
        ),
    ),
    ("other", _words(rf"name of (?:your |the )?(?:{_SOMEONE_ELSE})|^name (?:an?|one|two|three|some|the)")),
    ("account", _words(r"user ?name|nom d utilisateur|nombre de usuario|benutzername")),
    ("name", _words(rf"first (?:name )?(?:and )?(?:last|surname)|(?:{_FIRST}) (?:\w+ )?(?:{_LAST}|{_NAME})")),
    ("name", _words(rf"(?:{_LAST}|nom|nombre|nome|name) (?:\w+ )?(?:{_FIRST}|{_LAST})")),
    ("first", _words(rf"{_FIRST}|^name first$")),
    ("last", _words(rf"{_LAST}|^name last$")),
    ("name", re.compile(rf"\b(?:{_NAME})\d?\b|姓名|名前|氏名|이름")),
    (
        "person",
        _words(r"^(?:student|pupil|player|participant|respondent|sender|author|from|user)$|^who are you"),
    ),
    ("account", _words(r"e ?mail|login|netid")),
    ("id", _words(r"student (?:id|number|no|code)|school id|id number|matrikelnummer|sis id")),
    ("code", _words(r"codes?|codigo|codice|kod|kode|код")),
    ("answer", _words(r"response|answer|result|message|submission|online text")),
    ("other", _words(rf"^id$|time|timestamp|date|score|points|grade|comments?|notes?|{_SOMEONE_ELSE}")),
)


def meaning_of(heading: str) -> Meaning | None:
    """What a heading stands over, or None if it gives no sign.

    >>> meaning_of("What is your name?"), meaning_of("Prénom"), meaning_of("Teacher's name")
    ('name', 'first', 'other')
    """
    if _MARKING.search(heading):
        return "other"
    bare = re.sub(
        "[\u0300-\u036f]", "", unicodedata.normalize("NFKD", _CAMEL.sub(" ", heading[:200]).casefold())
    )
    # "Class / name" asks for two things, and "Class name" for one.
    bare = re.sub("[/&+]", " and ", bare)
    words = " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare)))
    return next((meaning for meaning, pattern in _MEANINGS if pattern.search(words)), None)
