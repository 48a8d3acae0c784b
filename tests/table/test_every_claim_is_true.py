"""Over random games under random rules, all that is said of a position or a result is so."""

import random
import re
from dataclasses import replace
from unittest.mock import patch

import pytest

from games.language.text import as_plain_text
from games.models import Game, Player, Seat
from games.rules.choices import choices, legal_moves
from games.rules.engine import dice_needed
from games.rules.moves import Move
from games.rules.playback import lead_taken, play_through
from games.rules.ruleset import Ruleset
from games.rules.state import new_game
from games.table.presenters import ending
from games.table.presenters.controls import present_controls
from games.table.presenters.guide import afterword
from games.table.presenters.picks import present_picks
from games.table.recent import recent_turns
from tests.rules.table import faces
from tests.table import claims
from tests.table.claims import Ending, Position, attempt, verdict
from tests.table.random_games import random_rules

NAMES = ["Ada", "Bo", "Cy", "Di"]
PERILOUS = Ruleset(target=1000, opening=0, finish="exact", piggyback=True, farkle_call=True)
RULES, GAMES = 35, 10  # under each
SAMPLED = 0.25  # of the ordinary positions


def random_game(rng, rules):
    """Its first state and its steps. Some are cut short, as real ones are."""
    players = rng.choice([1, 2, 2, 2, 3])
    starts = [rng.choice([0, 500, 500, rules.target - 700]) for _ in range(players)]
    state = first = new_game(rules, players, starts if rng.random() < 0.4 else ())
    steps, hurry = [], rng.choice([0.01, 0.01, 0.3])
    while not state.over:
        luck, moves = rng.random(), legal_moves(state)
        move = rng.choice([one for one in moves if one.do == "bank" and luck > 0.4] or moves)
        sides = range(1, 7) if rng.random() < 0.995 else [1]  # or no roll would win at once
        move = replace(move, dice=tuple(rng.choices(sides, k=dice_needed(state, move))))
        if luck < 0.01 and len(state.players) < len(NAMES):
            move = rng.choice([Move("join"), Move("leave", player=rng.choice(state.remaining))])
        elif luck < 0.03:
            move = Move("skip")
        elif luck < 0.03 + hurry and not state.last_round:
            move = Move("close")
        if attempt(state, move):
            steps += play_through(state, [move])
            state = steps[-1].after
    return first, steps


def sentences(*texts):
    for text in filter(None, texts):
        yield from re.split(r"(?<=[.!]) (?=[A-Z\d])(?<!Last round! )", as_plain_text(text))


def verdicts_on_the_table(state, recent):
    for key, pick in present_picks(state, choices(state), recent).items():
        if key and "can" not in pick:
            continue
        at = Position(state, faces(key))
        said = [(claims.GOALS, pick["goals"]), (claims.GUIDE, [pick["tip"]])]
        if key:
            said += [(claims.ROLL, pick["roll"]), (claims.BANK, pick["bank"])]
            said += [(claims.CAUTIONS, [pick["why"]])]
            yield (
                "the buttons that work",
                pick["can"] == ["roll"] * bool(at.may_roll) + ["bank"] * bool(at.banked),
            )
            yield from warned(at, pick["why"])
            if at.banked and state.last_round:
                yield "a bank that loses asks first", at.lost == ("sure" in pick)
        yield from (verdict(known, text, at) for known, texts in said for text in sentences(*texts))
    yield from (
        verdict(claims.GUIDE, text, Position(state)) for text in sentences(afterword(state))
    )
    if state.turn.farkle or not state.turn.dice:
        controls, at = present_controls(state, None), Position(state, piggyback=bool(state.offer))
        yield from (verdict(claims.CAUTIONS, text, at) for text in sentences(controls.why))
        if state.offer:
            button = controls.buttons[1]
            yield from (verdict(claims.ROLL, text, at) for text in (button.label, button.stake))
        if len(controls.buttons) > 1:
            yield from warned(at, controls.why)


def warned(at, caution):
    if at.rules.finish == "exact" and at.may_roll and at.bust:
        move = "piggyback" if at.piggyback else "call" if at.state.turn.farkle else "roll"
        yield f"a {move} that can put one out says so", "puts you out" in caution


def verdicts_on_the_result(first, steps):
    end = steps[-1].after
    game = Game(starts=[one.score for one in first.players])
    game.state = end
    game.lineup = [Player(index=i, name=NAMES[i], seat=Seat(pk=i)) for i in range(len(end.players))]
    busted = [step.ended.player for step in steps if step.ended and step.ended.outcome == "bust"]
    with patch.object(ending, "lead_taken_in", lambda _game: lead_taken(steps, end.winner)):
        turned = ending.where_it_turned(game)
    said = [ending.how_it_ended(end, game.lineup), turned, *ending.beyond_the_scores(game, busted)]
    facts = Ending([first, *(step.after for step in steps)], NAMES)
    return [verdict(claims.RESULT, text, facts) for text in sentences(*said)]


@pytest.fixture(scope="module")
def verdicts():
    """Each claim that was made: the first state of which it was false, or None."""
    rng, found = random.Random(1), {}

    def note(state, some):
        for claim, true in some:
            found[claim] = found.get(claim) or (None if true else state)

    for rules in (PERILOUS, *(random_rules(rng) for _ in range(RULES))):
        for _ in range(GAMES):
            (first, steps), recent = random_game(rng, rules), []
            for step in steps:
                if step.before.last_round or step.before.offer or rng.random() < SAMPLED:
                    note(step.before, verdicts_on_the_table(step.before, recent))
                recent = recent_turns([(step, "person")], recent)
            note(steps[-1].after, verdicts_on_the_result(first, steps))
    return found


def test_no_claim_is_false(verdicts):
    assert {claim: state for claim, state in verdicts.items() if state} == {}


@pytest.mark.parametrize("kind", ["ROLL", "BANK", "GOALS", "CAUTIONS", "GUIDE", "RESULT"])
def test_the_games_reach_every_claim(verdicts, kind):
    assert [claim for claim in getattr(claims, kind) if claim not in verdicts] == []
