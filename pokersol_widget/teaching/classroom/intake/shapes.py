"""How chat programs mark the sender of a message: one pattern for each shape in docs/classroom.md."""

import re

_TIME = (
    r"(?:上午|下午|午前|午後|오전 |오후 )?(?:[01]?\d|2[0-3])[:.][0-5]\d(?:[:.]\d\d)?"
    r"(?: ?[ap]\.? ?m\b\.?| uhr)?"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"(?:today|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_DATE = (
    r"(?:\d{1,4}[/.\-]\d{1,2}(?:[/.\-]\d{1,4})?\.?"
    rf"|{_MONTH} \d{{1,2}}(?:st|nd|rd|th)?(?:,? \d{{4}})?|\d{{1,2}} {_MONTH}(?: \d{{4}})?|{_DAY})"
)
_WHEN = rf"(?:{_DATE},? (?:at )?)?{_TIME}(?:,? {_DATE})?"
#: A bare "Sun" is more often a name, and a bare "now" a message, so these need a comma or a line of their own.
_STAMP = (
    rf"[\[(]{_WHEN}[\])]|{_WHEN}|just now|\d+ ?(?:m|mins?|minutes?|h|hours?|days?) ago"
    rf"|(?:(?<=, )|(?<=\n))(?:(?:mon|tue|wed|thu|fri|sat|sun) {_TIME}|{_DAY})|(?<=, )(?:now|\d+ (?:min|hr)s?)"
)
#: Slack puts a status and Discord a role between the name and the time.
_BADGE = r"(?:\s*(?::[\w+\-]+:|role icon, [^—\n]*))*"
#: A colon ends a name, unless it is in brackets: "Bo (pronouns: he/him)".
BRACKETED = r"\([^()\n]*\)|\[[^\[\]\n]*\]"
_NAME = rf"(?P<name>(?>{BRACKETED}|[^:\n]){{1,80}}?)"


def _shape(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.MULTILINE)


#: 10:15:02 From Ada to Everyone:
ZOOM = _shape(
    rf"{_WHEN}[\t ]+from (?P<name>(?>{BRACKETED}|(?! : ).)+?)(?: to (?!to )(?:(?! to )[^:\n])+:| :(?= |$))"
)
#: The same in a recording's chat, with tabs in place of the words.
ZOOM_RECORDING = _shape(r"\d\d:\d\d:\d\d\t(?P<name>[^\t\n]+):\t")
#: Ada to Everyone 10:15 AM
ZOOM_WINDOW = _shape(
    rf"(?:from )?{_NAME} to (?:(?-i:Everyone|Me)|all panelists|hosts? and panelists"
    rf"|.*\((?:direct message|privately)\)):?(?: (?:{_STAMP}))?(?:$| (?=PS))"
)
#: 05/01/2026, 10:15 - Ada:    [1/5/26, 10:15] Ada:    5/1/26, 10:15:02 AM: Ada:
WHATSAPP = _shape(rf"(?:\[{_WHEN}\]|{_WHEN}(?: -|:)) (?:~ ?)?{_NAME} ?:(?= |$)")
#: [10:15 AM] Ada
TEAMS = _shape(rf"\[{_WHEN}\] {_NAME}$")
#: Ada 10:15 AM, on one line or two. A message such as "got here 10:05" has this shape too.
NAME_FIRST = _shape(
    rf"(?!(?:{_STAMP})$|.*(?:\t|[,;|]\S)){_NAME}{_BADGE}"
    r"(?P<joint>\s[—–•·]\s[^\d\n]{0,20}?|\n(?!\[)|,? (?:- )?|(?<=[^\W\d])(?=\d))(?!\d\d?\.\d\d$)"
    rf"(?P<stamp>{_STAMP})(?:,? \(?edited\)?)?:?(?:$| (?=PS))"
)
SHAPES = (ZOOM, ZOOM_RECORDING, WHATSAPP, TEAMS, ZOOM_WINDOW, NAME_FIRST)

STARTS_WITH_A_TIME = _shape(rf"[\[(]?{_WHEN}")
#: Zoom in another language, whose words for "from" and "to" would be read as part of a name.
TO_EVERYONE = _shape(
    r".+ (?:a|an|à|para|aan|do|till|到) ?(?:todos|alle|alla|tout le monde|tutti|iedereen|所有人)\b"
)
