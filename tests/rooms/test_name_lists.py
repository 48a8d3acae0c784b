"""A pasted list of names is taken as it was meant, or asked about."""

import pytest
from django.core.exceptions import ValidationError

from games.rooms.forms.name_lists import read_names


@pytest.mark.parametrize(
    "text",
    [
        "1. Ada\n2. Bo\n3.",
        "1) Ada, 2) Bo",
        "Players:\n1) Ada 2) Bo",
        "(1) Ada\n(2)Bo",
        "1.\tAda\n2.\tBo",
        "- Ada\n-Bo\n-",
        "* Ada\n• Bo",
        "1️⃣ Ada\n2️⃣Bo",
        "① Ada\n② Bo",
        "Tonight:\n  1. Ada\n  2. Bo",
        "Ada,3\nBo,2",
        "Ada;1.250\r\nBo;-50\r\n;",
        "1\tAda\t3\n2\tBo\t2",
        "Ada\tBo",
        "Ada\t\nBo\t",
        '\ufeff"Ada" , "Bo"',
    ],
)
def test_numbers_bullets_and_headings_are_no_names(text):
    assert read_names(text) == ["Ada", "Bo"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('"Moss, Ada"', ["Moss, Ada"]),
        ('1. "Moss, Ada"\n2. “Reed, Bo”', ["Moss, Ada", "Reed, Bo"]),
        ('Ada "Ace" Moss, O’Neil', ['Ada "Ace" Moss', "O’Neil"]),
        ("Ada, Bo\nCy, Di", ["Ada", "Bo", "Cy", "Di"]),
        ("50 Cent, R2-D2, *Star*, -_-, 🎲", ["50 Cent", "R2-D2", "*Star*", "-_-", "🎲"]),
        ("1, 2, 3", ["1", "2", "3"]),
        ("Ada\n007", ["Ada", "007"]),
    ],
)
def test_a_name_stays_as_it_was_typed(text, names):
    assert read_names(text) == names


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ada\tMoss\nBo\tReed", "looks like a table"),
        ("Name,Wins\nAda,3\nBo,2", "looks like a table"),
        ("Players\nAda,3\nBo,2", "looks like a table"),
        ("Ada, 007", "looks like a table"),
        ('"Ada, Bo', 'In “"Ada, Bo”, put quotation marks around a whole name'),
    ],
)
def test_what_could_be_read_two_ways_is_asked_about(text, words):
    with pytest.raises(ValidationError, match=words):
        read_names(text)
