import pytest

from tests.support import Page, refused, room_of, seat, sees


@pytest.mark.parametrize("typed", ["1250", "1,250", "1.250", " 1 250 ", "١٢٥٠"])
def test_a_head_start_follows_its_seat_whoever_wins_the_roll_off(seated, script, typed):
    ada, bo = seated("Ada", "Bo")
    ada.does("head-start", seat=seat("Bo"), points=typed)
    assert "Bo has a head start of 1,250." in sees(bo)
    script.will_roll("16")
    ada.does("start")
    assert (bo.state()["players"], bo.state()["scores"]) == (["Bo", "Ada"], [1250, 0])
    assert "Bo has a head start of 1,250." in sees(bo)


@pytest.mark.parametrize("none", ["0", ""])
def test_it_lasts_until_the_host_takes_it_away(seated, none):
    (ada,) = seated("Ada")
    ada.does("head-start", seat=seat("Ada"), points="500")
    for action in "start", "end", "start", "end":
        ada.does(action)
    assert room_of(ada).game.starts == [500]
    ada.does("head-start", seat=seat("Ada"), points=none)
    ada.does("start")
    assert room_of(ada).game.starts is None


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1,230", "multiple of 50"),
        ("10,000", "from 0 to 9,950, below the target of 10,000"),
        ("lots", "“lots” is not a number of points."),
    ],
)
def test_a_refusal_names_the_cause_and_keeps_what_was_typed(seated, typed, words):
    ada, _ = seated("Ada", "Bo")
    reply = refused(ada, "head-start", 400, words, seat=seat("Bo"), points=typed)
    assert Page(reply).value("points") == typed


def test_only_the_host_gives_one_and_only_between_games(seated):
    ada, bo = seated("Ada", "Bo")
    refused(bo, "head-start", 403, "Only the host", seat=seat("Bo"), points="500")
    ada.does("start")
    refused(ada, "head-start", 409, "between games", seat=seat("Bo"), points="500")


def test_one_that_a_lower_target_has_overtaken_waits_unused(seated):
    ada, bo = seated("Ada", "Bo")
    ada.does("head-start", seat=seat("Bo"), points="5000")
    ada.does("rules", preset="short")
    assert "Bo starts from 0, since a head start of 5,000 is not below the target." in sees(bo)
    ada.does("start")
    assert ada.state()["scores"] == [0, 0]
    ada.does("end")
    ada.does("rules", preset="classic")
    assert "Bo has a head start of 5,000." in sees(bo)
