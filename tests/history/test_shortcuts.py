"""Files and checkpoints spare the replay of a game, and must give just what it would."""

import csv
import io
import json
import random

import pytest

from games.history.presenters.result import present_result
from games.history.presenters.sheet import OUTCOME_NAMES, entries, outcome_names
from games.history.selectors.history import moves_of
from games.history.selectors.reviews import review_at, review_of
from games.history.selectors.timeline import Timeline
from games.language.text import as_plain_text
from games.models import By, Game, Player
from games.rules import engine, playback
from games.rules.moves import Move
from games.rules.ruleset import write_rules
from games.table import rewind
from games.table.recent import recent_turns
from games.table.services.record import record_move, take_back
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


def replayed_csv(timeline):
    def written(roll):
        dice, keep = ("".join(map(str, faces)) for faces in (roll.dice, roll.keep))
        return f"[{dice} > {keep}]" if keep else f"[{dice}]"

    game, state, text = timeline.game, timeline.state, io.StringIO()
    assert game.state == state
    ended = (step.ended for step in timeline.steps if step.ended)
    result = present_result(game, {turn.player for turn in ended if turn.outcome == "bust"})
    ending = as_plain_text(" ".join([f"{result.headline}.", *result.ending])) if state.over else ""
    csv.writer(text).writerows(
        [
            *(number, entry.round, entry.player, outcome_names(game.ruleset)[turn.outcome]),
            *(turn.points, turn.lost, turn.score, " ".join(map(written, entry.rolls))),
            *(entry.played_for, game.started.date(), f"http://testserver{game.get_absolute_url()}"),
            *(entry.carried, ending if number == state.turns else ""),
            dict(game.head_starts).get(entry.player, 0),
            " ".join(f"{game.lineup[b.player]} [{b.before} > {b.after}]" for b in turn.bumps),
        ]
        for number, entry in enumerate(entries(timeline), 1)
        if (turn := entry.ended)
    )
    return text.getvalue()


def dumped_moves(game):
    for move in moves_of(game):
        name = {"name": NEWCOMER} if move.data["do"] == "join" else {}
        data = move.data | name | {"by": move.by, "at": move.at.isoformat(timespec="seconds")}
        yield f"    {json.dumps(data, ensure_ascii=False)}"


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


def test_files_are_those_of_a_plain_replay_and_replay_nothing(people, ada, replayed):
    games = [random_game(people, seed) for seed in range(40)]
    sheets, records = (
        ada.get(f"/games/all.{kind}").getvalue().decode() for kind in ("csv", "json")
    )
    assert not replayed
    timelines = [Timeline(game, moves_of(game)) for game in games]
    assert sheets.partition("\r\n")[2].split("\n") == "".join(map(replayed_csv, timelines)).split(
        "\n"
    )
    written = [part.partition("\n  ]")[0] for part in records.split('"moves": [\n')[1:]]
    assert written == [",\n".join(dumped_moves(game)) for game in games]
    steps = [step for timeline in timelines for step in timeline.steps]
    assert len({step.move.do for step in steps}) == 11
    assert {step.ended.outcome for step in steps if step.ended} >= {*OUTCOME_NAMES} - {"six"}


@pytest.mark.parametrize("lacking", [0, 30, 1000], ids=["new", "upgraded in play", "older"])
def test_every_position_is_that_of_a_plain_replay(people, lacking):
    game = play(new_room(*people, rules={"piggyback": True, "farkle_call": True}), moves=65)
    game.moves.filter(number__lte=lacking).update(checkpoint=None)
    timeline = Timeline(game, moves_of(game))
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
    assert rewind.position_after(game, EVERY + 1).state == Timeline(game, moves_of(game)).state


def test_a_step_reads_the_same_review_as_the_page(people, reviewed):
    game = play(new_room(*people[:2]))
    reviewed(game.get_absolute_url())
    whole = review_of(game)
    assert review_at(game, 0).chances == whole.chances
    for move in whole.moves:
        found = review_at(game, move.number)
        assert (found.chances, found.decision) == (move.chances, move.decision)
