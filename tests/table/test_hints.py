import pytest

from games.language.numbers import percent
from tests.support import bank, classes_of, room_of, rules_form, seat, sees, start
from tests.visitor import Visitor


@pytest.fixture
def hinted(seated, script):
    """What an onlooker sees once the first player has rolled, with hints on."""

    def roll(*names, dice="111234", **settings):
        host, *_ = seated(*names)
        host.does("options", hints="True")
        host.does("rules", **rules_form(**settings))
        if len(names) > 1:
            script.will_roll("6" + "1" * (len(names) - 1))
        host.does("start")
        script.will_roll(dice)
        host.move("roll")
        return sees(Visitor(host.code))

    return roll


@pytest.mark.parametrize(
    ("company", "choice", "hints"),
    [
        ("nobody", "", True),
        ("a bot", "", True),
        ("a friend", "", False),
        ("a second seat", "", False),
        ("a friend", "True", True),
        ("nobody", "False", False),
    ],
)
def test_hints_are_on_for_one_person_unless_the_room_chooses(seated, company, choice, hints):
    (ada,) = seated("Ada")
    ada.does("options", hints=choice)
    if company == "a bot":
        ada.does("bot", strength="easy")
    elif company != "nobody":
        (Visitor(ada.code) if company == "a friend" else ada).join("Bo")
    ada.does("start")
    assert room_of(ada).game.hints == hints
    assert ("hinted" in classes_of(ada)) == hints


def test_no_odds_are_shown_with_hints_off(playing, script):
    ada, _ = playing("Ada", "Bo")
    script.will_roll("111234")
    ada.move("roll")
    assert "chance of a farkle" not in sees(ada)


def test_a_hint_gives_the_best_choice_the_risk_and_the_chance_to_win(hinted):
    text = hinted("Ada", "Bo")
    assert text.index("Bank 1,000 Best") < text.index("Roll 3 dice")
    assert "28% chance of a farkle" in text
    assert "% to win" in text
    assert "estimate" not in text
    assert "not solved" not in text


@pytest.mark.parametrize(
    ("names", "changes"), [("ABC", {}), ("AB", {"piggyback": True})], ids=["three", "piggyback"]
)
def test_an_estimate_is_called_one(hinted, names, changes):
    assert "These chances are estimates." in hinted(*names, **changes)


def test_a_solo_hint_counts_turns(hinted):
    text = hinted("Ada")
    assert "turns to go" in text
    assert "to win" not in text


def test_new_rules_are_sent_to_the_solver_and_hinted_by_points_meanwhile(hinted, solves):
    text = hinted("Ada", "Bo", target=7350)
    assert "not solved yet" in text
    assert "about 1,000 points" in text
    assert [rules.target for rules in solves] == [7350]


@pytest.mark.parametrize(("target", "unsolved"), [(7350, True), (10_000, False)])
def test_the_table_says_while_the_perfect_bot_plays_for_points(seated, solves, target, unsolved):
    (ada,) = seated("Ada")
    ada.does("options", hints="False")
    ada.does("rules", **rules_form(target=target))
    ada.does("bot", strength="perfect")
    ada.does("start")
    assert ("the perfect bot plays for points" in sees(ada)) == unsolved


def test_rules_that_the_solver_dropped_are_asked_for_again(seated, script, solves):
    (ada,) = seated("Ada")
    ada.does("rules", **rules_form(target=7350))
    ada.does("start")
    solves.clear()
    bank(script, ada)
    assert [rules.target for rules in solves] == [7350]


def test_a_farkle_that_can_be_called_has_a_hint(hinted):
    assert "Call the farkle Best" in hinted("Ada", "Bo", dice="223346", farkle_call=True)


def test_a_piggyback_has_a_hint_and_a_plain_first_roll_has_none(seated, script):
    ada, bo = seated("Ada", "Bo")
    ada.does("options", hints="True")
    ada.does("rules", **rules_form(piggyback=True, opening=0))
    start(script, ada)
    assert "chance of a farkle" not in sees(bo)
    bank(script, ada)
    assert "Piggyback on 1,000 Best" in sees(bo)


def test_the_solver_is_asked_only_once_something_needs_it(seated, solves):
    ada, _ = seated("Ada", "Bo")
    ada.does("rules", **rules_form(target=7350))
    ada.does("start")
    ada.does("bot", strength="perfect")
    assert not solves
    ada.does("seat", seat=seat("Oracle"))
    assert len(solves) == 1


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, "0%"),
        (0.0001, "under 1%"),
        (0.005, "under 1%"),
        (0.278, "28%"),
        (0.995, "over 99%"),
        (1, "100%"),
    ],
)
def test_only_a_certainty_is_called_one(chance, words):
    assert percent(chance) == words


def test_alone_over_rounds_a_hint_gives_the_final_score_to_expect(playing, script):
    (ada,) = playing("Ada", preset="ten_rounds")
    script.will_roll("111234")
    ada.move("roll")
    assert "by the end" in sees(ada)
