import pytest

import pokersol_widget as ps
from pokersol_widget.files import as_text

WESTERN = ["José", "Zoë", "Müller", "François", "Åsa", "Søren", "Nuñez", "O’Brien", "Šárka", "Íñigo", "Ann"]
OTHERS = ["李明", "Иван", "محمد", "Łukasz", "Γιώργος", "김민수", "Thảo", "😀"]
SHORT_FILES = ["{},PS1-ABCD-EFGH-2345", "name;code\r\n{};PS1-ABCD-EFGH-2345\r\n", "# {}\n\n€5 × $\\frac12$\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_short_file_keeps_its_accented_names(encoding):
    for name in WESTERN if encoding == "cp1252" else WESTERN + OTHERS:
        for shape in SHORT_FILES:
            assert as_text(shape.format(name).encode(encoding), "class.csv") == shape.format(name)


def test_utf_8_is_read_as_such_whatever_it_says_or_holds():
    for text in ("\u200e[10:11] José: PS1-ABCD\x1a", "coding: cp1252\nZoë", "€", ""):
        assert as_text(text.encode(), "chat.txt") == text


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(ps.ParseError, match=r"'photo\.jpg' is not text"):
        as_text(b"\x81\x8d\x8f", "photo.jpg")
