"""A mover who has walked off with the page open."""

import pytest

from tests.support import farkle, refused, room_of, seat, sees, wait


@pytest.fixture
def dawdle(script):
    """Time passes, and every page stays open."""

    def for_seconds(seconds, *visitors):
        for step in [20] * (seconds // 20) + [seconds % 20]:
            wait(script, step, *visitors)

    return for_seconds


def test_a_host_who_does_nothing_for_two_minutes_can_be_skipped(playing, dawdle):
    ada, bo = playing("Ada", "Bo")
    dawdle(119, ada, bo)
    refused(bo, "move", 403, "Only the host can skip Ada", do="skip")
    dawdle(1, ada, bo)
    assert "you count as away" in sees(ada)
    assert bo.move("skip")["to_move"] == 1


def test_they_stay_away_until_they_do_something(playing, script, dawdle):
    ada, bo, cy = playing("Ada", "Bo", "Cy")
    dawdle(120, ada, bo, cy)
    bo.move("skip")
    farkle(script, bo)
    farkle(script, cy)
    cy.move("skip")
    farkle(script, bo)
    farkle(script, cy)
    script.will_roll("111234")
    ada.move("roll")
    refused(cy, "move", 403, "Only the host can skip Ada", do="skip")


@pytest.mark.parametrize("sign", [("here", {}), ("say", {"text": "Thinking…"})])
def test_a_sign_of_life_gives_two_minutes_more(playing, dawdle, sign):
    ada, bo = playing("Ada", "Bo")
    dawdle(125, ada, bo)
    ada.does(sign[0], **sign[1])
    dawdle(119, ada, bo)
    refused(bo, "move", 403, "Only the host can skip Ada", do="skip")


def test_a_bot_stands_in_although_their_page_is_open(playing, script, dawdle):
    ada, bo = playing("Ada", "Bo")
    dawdle(120, ada, bo)
    bo.does("stand-in", seat=seat("Ada"))
    dawdle(60, ada, bo)
    bo.does("here")
    assert room_of(bo).game.mover.bot
    ada.does("here")
    assert not room_of(bo).game.mover.bot


def test_coming_back_to_a_resting_game_is_not_idling(playing, script):
    ada, bo = playing("Ada", "Bo")
    wait(script, 7 * 24 * 3600, ada, bo)
    refused(bo, "move", 403, "Only the host can skip Ada", do="skip")


@pytest.mark.parametrize(("names", "fields"), [(["Ada"], {}), (["Ada", "Bo"], {"real_dice": "on"})])
def test_nobody_idles_alone_or_at_a_score_pad(playing, dawdle, names, fields):
    ada, *others = playing(*names, **fields)
    dawdle(200, ada, *others)
    assert "you count as away" not in sees(ada)


def test_without_javascript_a_thinking_mover_is_here(playing, script):
    ada, bo = playing("Ada", "Bo")
    ada.page()
    wait(script, 119, bo)
    assert "Ada host here" in sees(bo)
    wait(script, 1, bo)
    assert "Ada host away" in sees(bo)
