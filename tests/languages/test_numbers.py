import re
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from django.utils.translation import ngettext

from games.language.dates import day_in_words, time_in_words
from games.language.numbers import decimal, fine_percent, number, percent, plural_count
from games.language.readers import Reader
from games.strategy.advice import advise
from games.table import odds
from games.table.presenters.hints import present_hint
from tests.rules.table import after, game, roll


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("", "10,000"),
        ("en-GB,de;q=0.5", "10,000"),
        ("de-AT,en;q=0.5", "10.000"),
        ("de-CH", "10’000"),
        ("es-419", "10,000"),
        ("es-US", "10,000"),
        ("es-ES", "10.000"),
        ("de-XX", "10.000"),
        ("de-DE-u-co-phonebk", "10.000"),
        ("en-US@x.y_", "10,000"),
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


@pytest.fixture
def reader(rf):
    return lambda tag: Reader.of(rf.get("/", headers={"Accept-Language": tag}))


@pytest.mark.parametrize(
    ("tag", "written"),
    [
        ("en", "12,345.5 −1,250,000 46% 46.1%"),
        ("en-IN", "12,345.5 −12,50,000 46% 46.1%"),
        ("es-419", "12,345.5 −1,250,000 46% 46.1%"),
        ("es-US", "12,345.5 −1,250,000 46% 46.1%"),
        ("es-ES", "12.345,5 −1.250.000 46\xa0% 46,1\xa0%"),
        ("de-CH", "12’345.5 −1’250’000 46% 46.1%"),
        ("fr", "12\xa0345,5 −1\xa0250\xa0000 46\xa0% 46,1\xa0%"),
        ("it", "12.345,5 −1.250.000 46% 46,1%"),
    ],
)
def test_numbers_follow_the_whole_locale(reader, tag, written):
    with reader(tag).reading():
        figures = decimal(12345.46), number(-1250000), percent(0.461), fine_percent(0.461)
    assert " ".join(figures) == written


@pytest.mark.parametrize(
    ("tag", "value", "words"),
    [
        ("fr", 0.4, "0,4 jour"),
        ("fr", 1.94, "1,9 jour"),
        ("fr", 1.96, "2,0 jours"),
        ("en", 0.4, "0.4 days"),
        ("en", 1.0, "1.0 days"),
        ("de", 1.0, "1,0 Tage"),
        ("es", 1.5, "1,5 días"),
        ("pt-BR", 0.4, "0,4 days"),  # English words, and so English plurals
    ],
)
def test_a_decimal_takes_its_own_plural(reader, tag, value, words):
    with reader(tag).reading():
        text = ngettext("%(num)d day", "%(num)d days", plural_count(value))  # one of Django's
        assert text.replace("%(num)d", decimal(value)).replace("\xa0", " ") == words


@pytest.mark.parametrize(
    ("tag", "day", "style", "written"),
    [
        ("fr", 1, "long", "1er janvier 2030"),
        ("fr-CA", 1, "yearless", "1er janvier"),
        ("fr", 11, "yearless", "11 janvier"),
        ("fr", 1, "month", "janvier 2030"),
        ("de-AT", 1, "long", "1. Jänner 2030"),
        ("es", 1, "yearless", "1 de enero"),
        ("en-GB", 1, "long", "1 January 2030"),
        ("en-US", 1, "long", "January 1, 2030"),
        ("ja", 1, "month", "January 2030"),  # in the language of the page
    ],
)
def test_days_follow_the_whole_locale(reader, tag, day, style, written):
    with reader(tag).reading():
        assert day_in_words(date(2030, 1, day), style) == written


def test_a_french_hint_counts_less_than_two_turns_in_the_singular(reader):
    state = after(game(9700), roll("115236"))
    with reader("fr").reading():
        hint = present_hint(state, advise(state, odds.library().table(state.rules)))
    assert re.search(r"[01],\d tour\b", hint.options[0].worth), hint.options[0].worth


def test_a_time_is_written_in_its_own_zone(reader):
    late = datetime(2029, 12, 31, 23, 5, tzinfo=UTC).astimezone(ZoneInfo("Europe/Paris"))
    with reader("fr").reading():
        assert time_in_words(late, "short") == "1er janv. 2030, 00:05"


def test_no_browser_is_asked_to_translate_a_name(playing):
    ada, _bo = playing("Ada", "Rose")
    marked = re.findall(r"<bdi([^>]*)>Rose<", ada.page().text)
    assert len(marked) > 1 and all('translate="no"' in one for one in marked)
