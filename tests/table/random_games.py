"""Random games, played through the services and checked against a replay of their moves."""

from contextlib import suppress

from games.identity.guests import create_guest
from games.models import Game, Room
from games.rooms.services import rooms, seats, visits
from games.rules import dice
from games.rules.choices import legal_moves
from games.rules.engine import play as play_move
from games.rules.moves import read_move
from games.rules.reasons import InvalidRules
from games.rules.ruleset import CHOICES, SWITCHES, Ruleset
from games.table.recent import RECENT_TURNS
from games.table.services import lineup, play
from tests.rules.table import own


def random_rules(rng):
    while True:
        with suppress(InvalidRules):
            return Ruleset(
                target=rng.choice([1500, 2500]),
                opening=rng.choice([0, 350]),
                minimum_bank=rng.choice([0, 200]),
                three_farkles_penalty=rng.choice([0, 500]),
                dice=rng.choice([5, 6]),
                rounds=rng.randint(1, 5),
                nothing_scores=rng.choice([0, 500]),
                combinations=rng.choice([[], own(aaabb=750, aabb=250)]),
                **{setting: rng.choice(values) for setting, values in CHOICES.items()},
                **{setting: rng.random() < 0.5 for setting in SWITCHES},
            )


def arrive(room, name):
    person = create_guest(name=name)
    seats.join(room_id=room.pk, who=person.pk, name=name)
    visits.connect(room=room, who=person.pk)
    return person.holds.get().seat


def begin(rng, real_dice):
    host = create_guest(name="Host")
    room = rooms.create_room(person=host, name="Host", rules=random_rules(rng), real_dice=real_dice)
    visits.connect(room=room, who=host.pk)
    for number in range(rng.randrange(4)):
        arrive(room, f"Player {number}")
    Room.objects.update(random_start=True)
    room.seats.filter(name="Host").update(head_start=rng.choice([0, 500, 2000]))
    lineup.start_game(room_id=room.pk, who=host.pk)
    Game.objects.update(seed=str(rng.random()))


def something_happens(rng, room):
    game, luck = room.game, rng.random()
    at = {"code": room.code, "version": room.version}
    if luck < 0.02:
        seat = arrive(room, f"Late {room.version}")
        lineup.seat_newcomer(room_id=room.pk, who=room.owner_id, seat_id=seat.pk)
    elif luck < 0.04:
        player = rng.choice(game.still_in)
        play.resign(room_id=room.pk, who=room.holders.hands(player.seat)[0], seat_id=player.seat_id)
    elif luck < 0.08:
        play.make_move(**at, who=room.owner_id, do="skip")
    elif luck < 0.085:
        play.make_move(**at, who=room.owner_id, do="close")
    elif game.real_dice:
        do = "undo" if luck < 0.3 else "enter"
        play.make_move(**at, who=room.owner_id, do=do, points=50 * rng.randrange(12))
    elif luck < 0.12:
        play.time_out(**at)
    else:
        moves = legal_moves(game.state)
        move = rng.choice([move for move in moves if move.do == "bank" and luck < 0.7] or moves)
        play.make_move(**at, who=room.holders.hands(game.mover.seat)[0], do=move.do, keep=move.keep)


def check_against_replay(game):
    stored = list(game.moves.order_by("number"))
    assert [move.number for move in stored] == list(range(1, game.move_count + 1))
    moves = [read_move(move.data) for move in stored]
    state, turns = game.first_state, []
    for move in moves:
        before, state = state, play_move(state, move)
        if state.turns > before.turns:
            last = state.last
            turns.append((last.player, last.outcome, last.points, last.lost, last.score))
    assert state == game.state
    rows = game.turns.order_by("number")
    assert list(rows.values_list("player__index", "outcome", "points", "lost", "score")) == turns
    recent = list(rows.values_list("player__index", "outcome", "points", "lost", "by"))
    assert [turn[:5] for turn in game.recent_turns] == recent[-RECENT_TURNS:]
    assert [p.won for p in game.lineup] == [i == state.winner for i in range(len(state.players))]
    assert bool(game.finished) == state.over
    rolls = [move.dice for move in moves if move.dice]
    assert rolls == [dice.roll(game.seed, n, len(roll)) for n, roll in enumerate(rolls, 1)]
