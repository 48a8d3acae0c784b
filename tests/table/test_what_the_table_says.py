"""The table's words, for states that the rules reach."""

import random
from dataclasses import replace

import pytest

from games.language.text import as_plain_text
from games.models import Game, Player, Seat
from games.rules import PRESETS, Ruleset
from games.rules.choices import legal_moves
from games.rules.engine import dice_needed
from games.rules.moves import Move
from games.rules.playback import play_through
from games.rules.scoring import keeps, rolls, score
from games.rules.state import Offer, new_game
from games.table.presenters.arena import present_arena
from games.table.presenters.controls import present_controls
from games.table.presenters.gamble import odds_of
from games.table.presenters.guide import afterword
from games.table.presenters.naming import keep_in_words, parts_of
from games.table.recent import recent_turns
from tests.rules.table import CLOSE, bank, call, enter, faces, game, keep, own, roll

NAMES = ("Ada", "Bo", "Cy")


def arena_after(state, *moves):
    steps = list(play_through(state, moves))
    state = steps[-1].after if steps else state
    return state, arena_of(state, recent_turns((step, "person") for step in steps))


def arena_of(state, recent=()):
    stored = Game()
    stored.lineup = [Player(index=i, name=name, seat=Seat(pk=i)) for i, name in enumerate(NAMES)]
    return present_arena(stored, state, list(recent))


def shown(state, *moves):
    return arena_after(state, *moves)[1]


@pytest.mark.parametrize(
    ("kept", "words"),
    [
        ("1115", "three 1s and a 5"),
        ("1155", "two 1s and two 5s"),
        ("12225", "three 2s, a 1 and a 5"),
        ("112345", "a low straight and a 1"),
        ("111155", "four 1s and two 5s"),
        ("222233", "four and a pair"),
        ("224466", "three pairs"),
        ("222333", "three 3s and three 2s"),
        ("23456", "a high straight"),
    ],
)
def test_a_keep_is_named_by_its_best_split(kept, words):
    assert keep_in_words(faces(kept), Ruleset()) == words


@pytest.mark.parametrize("rules", [*PRESETS.values(), Ruleset(combinations=own(aaabb=750))])
def test_the_parts_of_every_keep_add_up_to_it(rules):
    for kept in {kept for dice in rolls(rules.dice) for kept in keeps(dice, rules)}:
        parts = parts_of(kept, rules)
        assert tuple(sorted(sum(parts, ()))) == kept
        assert sum(score(part, rules) for part in parts) == score(kept, rules)


@pytest.mark.parametrize(
    ("chance", "odds"),
    [(2 / 3, (2, 3)), (5 / 18, (2, 7)), (1080 / 6**6, (1, 43)), (0.98, (49, 50))],
)
def test_odds_are_plain_and_never_certain_when_they_are_not(chance, odds):
    assert odds_of(chance) == odds


def test_roll_and_bank_say_what_is_at_stake():
    pick = shown(game(2000, 3000), roll("111523"), keep("111", roll="153")).picks["15"]
    assert pick["name"] == "A 1 and a 5 · 150"
    assert pick["roll"] == ("Roll 1 die", "2 in 3 to lose 1,150")
    assert pick["bank"] == ("Bank 1,150", "Takes the lead")
    assert pick["reach"] == "31.5%"


def test_a_bank_that_is_refused_says_what_it_needs():
    pick = shown(game(0, 0), roll("123346")).pick
    assert (pick["bank"], pick["can"]) == (("Bank 100", "Needs 750 in one roll"), ["roll"])


def test_a_roll_with_one_keep_comes_picked():
    assert shown(game(0, 0), roll("123346")).tray.picked == (1,)
    assert shown(game(0, 0), roll("153346")).tray.picked == ()


def test_a_high_straight_that_only_wastes_dice_is_dim_and_explained():
    arena = shown(game(0, 0), roll("234566"))
    assert [face for face, look in arena.tray.dice if "dim" not in look] == [5]
    assert arena.picks["23456"]["why"] == "That uses up more dice, for no more points. Better: a 5."
    hot = shown(game(0, 0), roll("122346"), keep("1", roll="23456"))
    assert not [face for face, look in hot.tray.dice if "dim" in look]


@pytest.mark.parametrize(
    ("moves", "mood", "headline"),
    [
        ([roll("222346")], "roll", ""),
        ([roll("224466")], "big", "Three pairs!"),
        ([roll("224466"), keep("224466", roll="122346")], "hot", "Hot dice!"),
        ([roll("223346")], "farkle", "Farkle!"),
        ([roll("223346"), call("122346")], "roll", "Ada called the farkle, and rolled again."),
    ],
)
def test_moments(moves, mood, headline):
    arena = shown(game(0, 0, farkle_call=True), *moves)
    assert (arena.mood, as_plain_text(arena.headline)) == (mood, headline)


def test_when_the_dice_pass_the_tray_holds_nobody_elses():
    arena = shown(game(0, 0), roll("111234"), keep("111", roll="234"))
    assert (str(arena.mover), list(arena.tray.dice)) == ("Bo", [])
    assert as_plain_text(arena.last.words) == "Ada farkled and lost 1,000"
    assert (arena.mishap, arena.last.dice, arena.last.lost) == ("Farkle!", (2, 3, 4), "1,000")


def test_a_bump_and_a_round_are_shown():
    state = replace(game(1300, 2300, bump="to_zero", finish="rounds"), round=7)
    arena = shown(state, enter(1000))
    assert as_plain_text(arena.last.words) == "Ada banked 1,000 · Ada bumped Bo back to 0"
    assert [lane.change for lane in arena.race.lanes] == ["+1,000", "−2,300"]
    assert (arena.race.stage, arena.race.target) == ("Round 7 of 10", "")


@pytest.mark.parametrize(
    ("state", "why"),
    [
        (game(0, 0, piggyback=True), "You can piggyback once you are on the board."),
        (game(0, 9000, piggyback=True, finish="exact"), "No piggyback: 1,000 more would reach"),
    ],
)
def test_a_piggyback_that_is_withheld_says_why(state, why):
    assert present_controls(*arena_after(state, roll("111234"), bank("111"))).why.startswith(why)


@pytest.mark.parametrize(
    ("state", "moves", "words"),
    [
        (
            game(9000, 9550),
            [enter(1000), roll("122346"), keep("1", roll="22346")],
            "Bo farkled, 350 short.",
        ),
        (game(9000, 9000), [enter(1000), enter(650)], "Bo banked, 350 short."),
        (game(9000, 9000), [enter(1000), enter(1000)], "A tie, and Ada got there first."),
        (
            game(9000, 9500),
            [enter(1000), enter(650)],
            "Bo went ahead with the very last turn, by 150.",
        ),
        (game(9000, 9000, 50), [enter(1000), enter(0), enter(0)], "Ada finished 1,000 ahead."),
        (game(9950, 0, finish="exact"), [roll("122346")], "Ada went past the target."),
        (game(9900, 0, finish="exact"), [enter(100)], "Ada landed exactly on 10,000."),
        (game(9900, 0, finish="first_to_target"), [enter(200)], "Ada reached 10,000 first."),
        (
            game(0, 0),
            [CLOSE, enter(0), enter(0)],
            "Nobody has scored, so the game goes to Ada, by the order of play.",
        ),
        (game(500, 500), [CLOSE, enter(0), enter(0)], "A tie at 500, which goes to Ada."),
        (game(0, 0), [Move("leave", player=1)], "Only Ada was left in the game."),
        (
            game(0, 0, dice=5, all_ones_win=True),
            [roll("11111")],
            "Ada ended the game with one roll: five 1s.",
        ),
    ],
)
def test_the_result_says_how_it_ended(state, moves, words):
    assert as_plain_text(shown(state, *moves).how_it_ended) == words


def test_the_guide_takes_a_newcomer_through_a_first_turn_by_the_rooms_rules():
    assert "750. About 1 in 3 turns does it." in shown(game(0, 0)).pick["tip"]
    family = new_game(PRESETS["family"], 2)
    assert "500 in one turn. About 5 in 8" in shown(family).pick["tip"]
    picks = shown(family, roll("111234")).picks
    assert "Tap some to keep" in picks[""]["tip"]
    assert picks["1"]["tip"] == "To bank now, keep these: three 1s."
    assert "You cannot bank yet, so roll on." in shown(family, roll("123346")).pick["tip"]
    assert "Bank to make these points yours" in picks["111"]["tip"]
    assert "Hot dice" in shown(family, roll("224466")).pick["tip"]
    assert "You had a farkle" in afterword(arena_after(family, roll("223346"))[0])
    assert "That is normal" in shown(family, roll("223346"), roll("223346")).pick["tip"]
    assert "race to 10,000" in afterword(arena_after(family, enter(500))[0])


@pytest.mark.parametrize("preset", PRESETS)
def test_in_any_game_the_buttons_are_the_legal_moves(preset):
    rng = random.Random(preset)
    state = new_game(replace(PRESETS[preset], target=2000, piggyback=True, farkle_call=True), 3)
    while moves := legal_moves(state):
        arena = arena_of(state)
        offered = {
            Move(do, faces(kept))
            for kept, pick in arena.picks.items()
            for do in pick.get("can", ())
        }
        buttons = {Move(button.do) for button in present_controls(state, arena).buttons}
        assert (offered or buttons) == set(moves)
        move = rng.choice(moves)
        dice = tuple(rng.choices(range(1, 7), k=dice_needed(state, move)))
        state = next(play_through(state, [replace(move, dice=dice)])).after
    assert arena_of(state).how_it_ended


def test_a_head_start_is_explained_and_a_last_farkle_lies_under_the_result():
    assert [lane.note for lane in shown(new_game(Ruleset(), 2, (0, 500))).race.lanes] == [
        "",
        "head start",
    ]
    over = shown(game(9000, 0), enter(1000), roll("223346"))
    assert (over.mishap, len(over.tray.dice)) == ("", 6)


def test_a_piggyback_says_that_it_can_put_one_out():
    state = game(3000, 1950, target=5000, finish="exact", piggyback=True)
    controls = present_controls(replace(state, offer=Offer(1950, 5)), None)
    assert controls.buttons[1].stake == "2 in 5 to lose 1,950"
    assert controls.why == "A piggyback is 1 in 3 to go past the target, which puts you out."


@pytest.mark.parametrize(
    ("state", "kept", "goal"),
    [
        (game(0, 300), "555", "You need 750 in one roll to get on the board"),
        (game(0, 300, opening_in="turn"), "555", "Last round! You need 250 more to lead"),
        (game(50, 300, round_bank=True), "1555", "Last round! You have enough to lead"),
        (game(300, 300, minimum_bank=350), "1", "Last round! You are in the lead"),
        (game(250, 300, round_bank=True), "15", "Last round! You need 50 more to lead"),
        (game(200, 300, bump="to_zero"), "1", "Last round! You have enough to lead"),
        (game(0, 0), "", "Last round! Nobody has scored yet"),
    ],
)
def test_only_what_can_be_banked_is_enough_to_lead(state, kept, goal):
    assert shown(state, CLOSE, roll("555123")).picks[kept]["goals"][0] == goal
