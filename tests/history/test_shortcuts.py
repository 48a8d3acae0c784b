"""Turns' rows and checkpoints spare the replay of a game, and must give just what it would."""

import csv
import io
import json
import random

import pytest

from games.history.selectors.reviews import review_at, review_of
from games.models import By, Game, Player, Turn
from games.rules import engine, playback
from games.rules.moves import Move
from games.rules.record import as_record
from games.rules.ruleset import write_rules
from games.table import rewind
from games.table.presenters.sheet import OUTCOME_NAMES, outcome_names
from games.table.recent import recent_turns
from games.table.services.record import record_move, take_back
from games.table.timeline import Timeline
from tests.history.games import new_room, play, start
from tests.rules.random_games import random_move, random_rules

EVERY = rewind.CHECKPOINT_EVERY
NEWCOMER = 'Zoë, "Z"'


def random_game(people, seed):
    """Won, ended or still in play, with comings, goings and moves made for others."""
    chance = random.Random(seed)
    rules = write_rules(random_rules(chance))
    room = new_room(*people[: chance.randint(1, 3)], rules=rules)
    room.seats.filter(name="Bo").update(head_start=chance.choice([0, 450]))
    game = start(room, seed)
    for _ in range(chance.randrange(150)):
        if game.state.over:
            break
        closes = chance.random() < 0.004 and not game.state.last_round
        move = Move("close") if closes else random_move(chance, game.state)
        if move.do == "join":
            seat, index = game.lineup[0].seat, len(game.lineup)
            game.lineup.append(
                Player.objects.create(game=game, index=index, seat=seat, name=NEWCOMER)
            )
        record_move(game, move, chance.choice([By.PERSON] * 9 + list(By)))
    if not game.state.over and chance.random() < 0.6:
        record_move(game, Move("end"), By.HOST)
    return Game.objects.get(pk=game.pk)


@pytest.fixture
def replayed(monkeypatch):
    """The moves that are played again."""
    moves = []

    def counting(state, move):
        moves.append(move)
        return engine.play(state, move)

    monkeypatch.setattr(rewind, "play", counting)
    monkeypatch.setattr(playback, "play", counting)
    return moves


def test_the_files_of_random_games_agree_with_their_stored_turns_and_moves(people, ada):
    games = [random_game(people, seed) for seed in range(40)]
    turns = Turn.objects.order_by("game", "number").select_related("game", "player")
    columns = "Turn", "Player", "Outcome", "Points", "Lost", "Score"
    written = csv.DictReader(io.StringIO(ada.get("/games/all.csv").getvalue().decode("utf-8-sig")))
    assert [[line[column] for column in columns] for line in written] == [
        [
            *(str(turn.number), turn.player.name, outcome_names(turn.game.ruleset)[turn.outcome]),
            *map(str, (turn.points, turn.lost, turn.score)),
        ]
        for turn in turns
    ]
    records = [as_record(one) for one in json.loads(ada.get("/games/all.json").getvalue())]
    assert [record.names for record in records] == [[*map(str, game.lineup)] for game in games]
    assert [len(record.moves) for record in records] == [game.move_count for game in games]
    assert len({move["do"] for record in records for move in record.moves}) == 11
    assert {turn.outcome for turn in turns} >= {*OUTCOME_NAMES} - {"six"}


@pytest.mark.parametrize("lacking", [0, 30, 1000], ids=["new", "upgraded in play", "older"])
def test_every_position_is_that_of_a_plain_replay(people, lacking):
    game = play(new_room(*people, rules={"piggyback": True, "farkle_call": True}), moves=65)
    game.moves.filter(number__lte=lacking).update(checkpoint=None)
    timeline = Timeline(game)
    made = [(step, By.PERSON) for step in timeline.steps]
    for number, state in enumerate(timeline.states):
        expected = rewind.Position(state, recent_turns(made[:number]), [None, *made][number])
        assert rewind.position_after(game, number) == expected


def test_a_step_and_undo_replay_no_more_in_a_long_game(people, client, replayed):
    game = start(new_room(*people, real_dice=True))
    for _ in range(5 * EVERY + 3):
        record_move(game, Move("enter"), By.PERSON)
    assert client.get(f"{game.get_absolute_url()}moves/{4 * EVERY + 3}/?frame").status_code == 200
    assert len(replayed) == 3
    take_back(game, game.move_count)
    assert len(replayed) == 3 + 2


def test_undo_takes_a_checkpoint_back_with_its_move(people):
    game = play(new_room(*people, rules={"preset": "classic"}, real_dice=True), moves=EVERY)
    take_back(game, EVERY)
    for points in (1950, 0):
        record_move(game, Move("enter", points=points), By.PERSON)
    assert rewind.position_after(game, EVERY + 1).state == Timeline(game).state


def test_a_step_reads_the_same_review_as_the_page(people, reviewed):
    game = play(new_room(*people[:2]))
    reviewed(game.get_absolute_url())
    whole = review_of(game)
    assert review_at(game, 0)[1].chances == whole.chances
    for move in whole.moves[:: len(whole.moves) // 4]:
        assert review_at(game, move.number) == (whole.basis, move)
