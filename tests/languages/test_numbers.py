import re

import pytest

from games.language.numbers import decimal, number, separated_by


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("", "10,000"),
        ("en-GB,de;q=0.5", "10,000"),
        ("de-AT,en;q=0.5", "10.000"),
        ("de-CH", "10\xa0000"),
        ("PT-br", "10.000"),
        ("fr;q=0.9", "10\xa0000"),
        ("es-MX", "10,000"),
        ("zh-Hans", "10,000"),
        ("*", "10,000"),
        ("../../x", "10,000"),
    ],
)
def test_points_are_grouped_as_the_browsers_language_groups_them(client, language, written):
    page = client.get("/rules/", headers={"Accept-Language": language})
    assert set(re.findall(r"\b10\D000\b", page.text)) == {written}


def test_a_refusal_groups_its_numbers_too(playing):
    (ada,) = playing("Ada", real_dice="on")
    ada.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    assert "1.230 geht nicht" in ada.try_move("enter", points="1230").text


@pytest.mark.parametrize(("mark", "read"), [(",", "−1,250 3.5"), (".", "−1.250 3,5")])
def test_the_decimal_point_follows_the_separator(mark, read):
    with separated_by(mark):
        assert f"{number(-1250)} {decimal(3.46)}" == read
