import pytest

from games import clock
from games.access.presence import presence_in
from games.models import Room
from games.rooms.services import visits
from games.table.selectors import rooms_due
from games.table.services import play
from games.table.timer import downtime
from games.table.timer import services as timer
from games.web.refusals import Stale
from tests.support import refused, room_of, rules_form, seat, sees, start, wait
from tests.visitor import Visitor


@pytest.fixture
def timed(seated, script):
    def begin(*names, seconds=120, **settings):
        visitors = seated(*names)
        visitors[0].does("options", timer=seconds)
        visitors[0].does("rules", **rules_form(**settings))
        if len(names) > 1:
            start(script, visitors[0], len(names))
        else:
            visitors[0].does("start")
        return visitors

    return begin


def running(visitor):
    """The seconds left, or None while the timer stands still."""
    due = room_of(visitor).game.due
    return due and (due - clock.now()).total_seconds()


def run_out(script, *present):
    wait(script, 16, *present)
    room = timer.claim(room_of(present[0]).pk)
    play.time_out(code=room.code, version=room.version)
    return present[0].state()


def test_the_timer_is_off_unless_the_host_sets_it(playing):
    ada, _ = playing("Ada", "Bo")
    assert running(ada) is None
    assert "seconds for each" not in sees(ada)


def test_only_the_offered_times_can_be_set(seated):
    refused(*seated("Ada"), "options", 400, "valid choice", timer="1")


def test_each_move_starts_the_time_afresh_and_a_newcomer_does_not(timed, script):
    ada, bo = timed("Ada", "Bo")
    assert "You have 120 seconds" in sees(bo)
    wait(script, 20, ada, bo)
    Visitor(ada.code).join("Cy")
    ada.does("seat", seat=seat("Cy"))
    assert running(ada) == 100
    ada.move("roll")
    assert running(ada) == 120


def test_a_due_move_is_claimed_once_and_again_if_its_process_dies(timed, script):
    ada, bo = timed("Ada", "Bo", seconds=15)
    room = room_of(ada)
    assert (rooms_due(clock.now()), timer.claim(room.pk)) == ([], None)
    wait(script, 16, ada, bo)
    assert rooms_due(clock.now()) == [room.pk]
    assert [timer.claim(room.pk), timer.claim(room.pk)] == [room, None]
    script.advance(6)
    assert timer.claim(room.pk) == room


def test_running_out_banks_the_best_keep(timed, script):
    ada, bo = timed("Ada", "Bo", seconds=15)
    script.will_roll("111523")
    ada.move("roll")
    assert run_out(script, ada, bo)["scores"] == [1050, 0]
    assert room_of(ada).game.turns.get().by == "timer"


def test_hot_dice_that_must_be_rolled_leave_the_next_best_keep(timed, script):
    ada, bo = timed("Ada", "Bo", seconds=15, must_roll_hot_dice=True)
    script.will_roll("111555")
    ada.move("roll")
    assert run_out(script, ada, bo)["scores"] == [1100, 0]


@pytest.mark.parametrize("roll", ["", "123346", "223346"], ids=["unrolled", "short", "farkle"])
def test_running_out_skips_a_turn_that_cannot_be_banked(timed, script, roll):
    ada, bo = timed("Ada", "Bo", seconds=15, farkle_call=True)
    if roll:
        script.will_roll(roll)
        ada.move("roll")
    assert run_out(script, ada, bo)["to_move"] == 1
    assert "Time ran out for Ada" in sees(bo)


def test_a_move_made_just_in_time_beats_the_timer(timed, script):
    ada, bo = timed("Ada", "Bo", seconds=15)
    wait(script, 16, ada, bo)
    room = timer.claim(room_of(ada).pk)
    ada.move("roll")
    with pytest.raises(Stale):
        play.time_out(code=room.code, version=room.version)


def test_the_timer_stands_still_for_one_person_and_resumes_where_it_was(timed, script):
    ada, bo = timed("Ada", "Bo")
    script.advance(40)
    visits.apply_presence(room_of(ada).pk)
    script.advance(7 * 24 * 3600)
    assert "timer paused" in sees(ada)
    assert running(ada) is None
    bo.page()
    assert running(ada) == 80


def test_a_timer_that_fell_due_in_an_empty_room_costs_nobody_a_turn(timed, script):
    ada, bo = timed("Ada", "Bo")
    script.advance(3600)
    assert timer.claim(room_of(ada).pk) is None
    wait(script, 0, ada, bo)
    assert running(ada) == timer.LEAST_TIME_LEFT


def test_a_watcher_does_not_start_the_timer_until_dealt_in(timed):
    (ada,) = timed("Ada")
    Visitor(ada.code).join("Bo")
    assert running(ada) is None
    ada.does("seat", seat=seat("Bo"))
    assert running(ada) == 120


@pytest.mark.parametrize("action", ["resign", "leave"])
def test_the_timer_stops_when_the_only_other_player_here_goes(timed, script, action):
    ada, bo, _ = timed("Ada", "Bo", "Cy")
    wait(script, 40, ada, bo)
    assert running(ada)
    bo.does(action, seat=seat("Bo"))
    assert running(ada) is None


def test_a_finished_game_is_never_due(timed, script):
    ada, _ = timed("Ada", "Bo")
    ada.does("end")
    script.advance(3600)
    assert rooms_due(clock.now()) == []


def set_back(script, seconds):
    script.advance(-seconds)
    assert downtime.clock_was_ahead()
    downtime.follow_clock_back(lease=visits.LEASE)
    assert not downtime.clock_was_ahead()


def test_a_clock_that_is_set_back_adds_no_more_than_one_allowance(timed, script):
    ada, bo = timed("Ada", "Bo", seconds=15)
    set_back(script, 3600)
    wait(script, 0, ada, bo)
    assert running(ada) == 15
    assert run_out(script, ada, bo)["to_move"] == 1


def test_a_clock_that_is_set_back_keeps_nobody_in_the_room(timed, script):
    ada, _ = timed("Ada", "Bo")
    set_back(script, 3600)
    wait(script, 10, ada)
    assert len(presence_in(room_of(ada)).people) == 1


def test_a_limit_of_days_follows_a_clock_that_was_a_year_ahead(seated, script):
    ada, _ = seated("Ada", "Bo")
    Room.objects.update(unhurried=True, turn_limit=1)
    start(script, ada)
    before = room_of(ada).game
    set_back(script, 365 * 24 * 3600)
    game = room_of(ada).game
    assert running(ada) == 24 * 3600
    assert game.due - game.warning == before.due - before.warning


def test_times_that_are_in_order_are_left_alone(timed, script):
    ada, bo = timed("Ada", "Bo")
    wait(script, 20, ada, bo)
    assert not downtime.clock_was_ahead()
    downtime.follow_clock_back(lease=visits.LEASE)
    assert running(ada) == 100
