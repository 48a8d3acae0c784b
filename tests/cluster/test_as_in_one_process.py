"""Tests of one process on SQLite, with the same people split over two on PostgreSQL."""

# ruff: noqa: F401
from tests.live.fixtures import *  # noqa: F403
from tests.live.test_faults import (
    test_a_first_join_sent_many_times_at_once_makes_one_guest,
    test_a_locked_database_says_so_and_changes_nothing,
    test_kill_9_loses_no_move_that_was_seen_and_doubles_none,
)
from tests.live.test_pace import (
    test_a_bot_rests_in_an_empty_room_and_plays_when_someone_is_back,
    test_a_person_is_here_while_any_of_their_sockets_is,
    test_the_timer_banks_the_best_keep_once,
    test_the_timer_rests_while_a_player_is_alone,
    unwatched_bot,
)
from tests.live.test_protocol import (
    test_a_whole_game_is_played_over_sockets,
    test_chat_reaches_members_only,
    test_only_the_mover_s_picks_are_passed_on,
)
