"""What a page is told is what the server did, and nothing that was typed or picked is lost."""

import pytest
from django.db import OperationalError, connection

from games import clock
from games.models import Move
from games.table.timer import downtime
from games.table.timer import services as timer
from tests.support import Page, farkle, refused, room_of, seat, start, wait
from tests.visitor import Visitor


def refresh_of(reply):
    refreshes = [attrs for _, attrs in Page(reply).elements if attrs.get("http-equiv") == "refresh"]
    return refreshes[0]["content"] if refreshes else None


def test_a_return_from_a_stand_in_makes_nobody_elses_move_stale(playing, script):
    ada, bo = playing("Ada", "Bo")
    wait(script, 31, ada)
    ada.does("stand-in", seat=seat("Bo"))
    seen = ada.state()["version"]
    bo.page()
    assert not room_of(ada).game.lineup[1].stand_in
    assert ada.try_move("roll", version=seen).status_code == 302


def test_nor_does_anything_else_that_leaves_the_turn_alone(playing):
    ada, bo, cy = playing("Ada", "Bo", "Cy")
    seen = ada.state()["version"]
    Visitor(ada.code).join("Di")
    ada.does("seat", seat=seat("Di"))
    bo.does("rename", seat=seat("Bo"), name="Bob")
    cy.does("resign", seat=seat("Cy"))
    assert ada.try_move("roll", version=seen).status_code == 302
    refused(ada, "move", 409, "already moved on", do="roll", version=seen)


def test_a_skip_that_was_meant_for_someone_who_has_left_is_stale(playing, script):
    ada, bo, _ = playing("Ada", "Bo", "Cy")
    seen = farkle(script, ada)["version"]
    bo.does("leave", seat=seat("Bo"))
    refused(ada, "move", 409, "already moved on", do="skip", version=seen)


@pytest.mark.parametrize(("accept", "status"), [("text/html", 302), ("application/json", 200)])
def test_a_move_that_was_saved_is_not_reported_lost(playing, accept, status):
    ada, _ = playing("Ada", "Bo")
    seen, written = ada.state()["version"], []

    def fails_after_the_move(execute, sql, *rest):
        if written and sql.startswith("SELECT"):
            raise OperationalError("gone")
        if sql.startswith('UPDATE "games_game"'):
            written.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(fails_after_the_move):
        move = {"do": "roll", "version": seen}
        reply = ada.client.post(f"{ada.url}move/", move, headers={"Accept": accept})
        page = ada.page()
    assert (reply.status_code, Move.objects.count()) == (status, 1)
    assert page.status_code == 503
    assert "nothing was changed" not in reply.text + page.text


def test_time_that_the_server_was_down_is_given_back(seated, script):
    ada, bo = seated("Ada", "Bo")
    ada.does("options", timer="15")
    start(script, ada)
    script.advance(20)
    downtime.restart_timers()
    assert timer.claim(room_of(bo).pk) is None
    assert (room_of(bo).game.due - clock.now()).total_seconds() == 15


def test_without_javascript_a_refusal_keeps_the_picks(playing, script):
    ada, _ = playing("Ada", "Bo")
    script.will_roll("215136")
    ada.move("roll")
    elements = Page(ada.try_move("bank", "15")).elements
    picked = ["checked" in attrs for _, attrs in elements if attrs.get("name") == "keep"]
    assert picked == [False, True, True, False, False, False]


def test_without_javascript_no_page_refreshes_under_a_name_or_an_entry(playing):
    ada, bo = playing("Ada", "Bo")
    newcomer = Visitor(ada.code)
    assert refresh_of(newcomer.page()) is None
    assert (
        refresh_of(newcomer.client.get(f"{ada.url}?panel=watch"))
        == f"10; url={ada.url}?panel=watch"
    )
    assert refresh_of(bo.page()) == f"3; url={ada.url}"
    _, scorer = playing("Cy", "Di", real_dice="on")
    assert refresh_of(scorer.page()) is None
