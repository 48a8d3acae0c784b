"""A seat on another member's device: that gives moves, and nothing else."""

import pytest

from games.history.selectors.statistics import statistics_of
from tests.support import (
    bank,
    games_of,
    let_in,
    person_id,
    play_out,
    refused,
    room_of,
    seat,
    sees,
    start,
    wait,
)
from tests.visitor import Visitor


@pytest.fixture
def lent(seated, script):
    """After one game, Bo's seat is lent to Cy's device."""
    ada, bo, cy = seated("Ada", "Bo", "Cy", preset="tavern")
    play_out(script, ada, bo, cy)
    bo.does("lend", seat=seat("Bo"), to=seat("Cy"))
    return ada, bo, cy


def test_both_devices_move_for_it_and_the_result_is_its_persons(lent, script):
    ada, bo, cy = lent
    assert "Bo now plays on Cy’s device." in sees(ada)
    start(script, ada, 3)
    bank(script, ada)
    assert (bo.state()["you"], cy.state()["you"]) == ([1], [1, 2])
    assert bank(script, cy, "111111", "111111")["winner"] == 1
    assert [statistics_of(person_id(one)).results.won for one in (bo, cy)] == [
        [False, True],
        [True, False],
    ]


def test_the_borrower_has_no_hold_on_its_name_or_its_past(lent):
    ada, bo, cy = lent
    refused(cy, "rename", 403, "not your seat", seat=seat("Bo"), name="Mine")
    refused(cy, "leave", 403, "not your seat", seat=seat("Bo"))
    refused(cy, "lend", 403, "Only the host", seat=seat("Bo"), to=seat("Ada"))
    cy.does("say", text="Hello", seat=seat("Bo"))
    assert "Cy Hello" in sees(ada)
    cy.me("delete")
    assert games_of(bo) == [["Ada", "Bo", "Former player"]]
    assert [one["name"] for one in bo.state()["seats"]] == ["Ada", "Bo"]


@pytest.mark.parametrize("side", [0, 1, 2], ids=["the host", "the lender", "the borrower"])
def test_either_side_ends_it(lent, side):
    refused(Visitor(lent[0].code).join("Di"), "end-loan", 403, "Only the host", seat=seat("Bo"))
    lent[side].does("end-loan", seat=seat("Bo"))
    assert (lent[1].state()["you"], lent[2].state()["you"]) == ([1], [2])


def test_it_ends_when_the_borrower_leaves(lent):
    _, _, cy = lent
    cy.does("leave", seat=seat("Cy"))
    refused(cy, "say", 403, "Join the room first", text="Still here?")


def test_the_host_lends_the_seat_of_a_dead_phone_and_its_stand_in_steps_aside(playing, script):
    ada, _bo, cy = playing("Ada", "Bo", "Cy")
    refused(ada, "lend", 409, "Bo is here", seat=seat("Bo"), to=seat("Cy"))
    wait(script, 60, ada, cy)
    ada.does("stand-in", seat=seat("Bo"))
    ada.does("lend", seat=seat("Bo"), to=seat("Cy"))
    assert not room_of(ada).game.lineup[1].stand_in
    bank(script, ada)
    assert bank(script, cy)["scores"] == [1000, 1000, 0]


def test_it_goes_only_to_a_person_on_another_device(seated):
    ada, _ = seated("Ada", "Bo")
    ada.join("Kit").does("bot", strength="easy")
    refused(ada, "lend", 409, "Only a person’s seat", seat=seat("Pip"), to=seat("Bo"))
    for name in ("Ada", "Kit", "Pip"):
        refused(ada, "lend", 409, "another device", seat=seat("Ada"), to=seat(name))


def test_a_typed_name_stays_with_its_typist_after_a_loan_until_its_person_says_otherwise(seated):
    ada, bo = seated("Ada", "Bo")
    ada.join("Gran").does("lend", seat=seat("Gran"), to=seat("Bo"))
    bo.does("end-loan", seat=seat("Gran"))
    gran = let_in(ada, "Gran")
    assert (ada.state()["you"], bo.state()["you"]) == ([0, 2], [1])
    gran.does("end-loan", seat=seat("Gran"))
    assert (ada.state()["you"], gran.state()["you"]) == ([0], [2])
