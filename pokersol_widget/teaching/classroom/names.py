"""When two spellings are one name, and when they are only alike."""

import re
import unicodedata

#: Letters with no accent to drop, as people type them on a keyboard that lacks them.
PLAIN_LETTERS = {"Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Ħ": "H", "Æ": "AE", "Œ": "OE", "Þ": "TH"}
_PLAIN = str.maketrans(PLAIN_LETTERS)


def name_key(name: str) -> str:
    """What one student's spellings share. An accent counts, since Hùng and Hưng are two names."""
    return re.sub("[ '’]", "", unicodedata.normalize("NFKC", name).lower().upper())


def plain_words(text: str) -> list[str]:
    """A name's words in capitals, with no accents or punctuation.

    >>> plain_words("O’Neil, Søren-José")
    ['ONEIL', 'SOREN', 'JOSE']
    """
    letters = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).upper().translate(_PLAIN))
    return [word for word in re.split(r"[\s\0-/:-@\[-`{-~]+", letters) if word]


def agree(one: str, other: str) -> bool:
    """Whether two names could be one person's.

    >>> agree("Sam", "Lee, Sam"), agree("Ada Lee", "leeada"), agree("Ada Lee", "Ada Roe")
    (True, True, False)
    """
    few, many = sorted((plain_words(one), plain_words(other)), key=len)
    # Canvas runs the words of a name together.
    return set(few) <= set(many) or (len(few) == 1 and all(word in few[0] for word in many))


def account_key(account: str) -> str:
    """What the spellings of an ID or an address share. A spreadsheet writes 007 as 7, or as 7.0."""
    return re.sub(r"^0*([0-9]+?)(?:\.0)?$", r"\1", name_key(account))
