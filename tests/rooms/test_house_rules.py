import pytest

from games.rooms.house_rules.forms.layout import FOLDS, QUESTIONS
from games.rules.ruleset import PRESETS, Ruleset
from games.table.presenters.differences import differences
from tests.rooms.rules_page import RulesPage
from tests.support import Page, refused, room_of, rules_form, sees

CHANGES = [
    ("target", 5000, "Play to 5,000."),
    ("finish", "first_to_target", "The first to bank their way to 10,000 wins."),
    ("finish", "exact", "take you past it, you are out."),
    ("finish", "exact_retry", "take you past it, you lose the turn."),
    ("six_of_a_kind_wins", True, "Six of a kind wins the game at once."),
    ("farkle_call", True, "Once a turn you may call a farkle"),
    ("opening", 500, "You need 500 in one roll"),
    ("opening", 0, "Everyone starts on the board"),
    ("opening_in", "turn", "You need 750 in one turn"),
    ("minimum_bank", 350, "Every bank must be at least 350."),
    ("three_farkles_penalty", 1000, "Three farkles in a row cost you 1,000."),
    ("must_roll_hot_dice", True, "you must roll them again."),
    ("piggyback", True, "the next player may start from those points"),
    ("more_of_a_kind", "add", "3 × the three"),
    ("more_of_a_kind", "flat", "2,000"),
    ("three_ones", 1150, "1,150"),
    ("three_pairs", 1350, "1,350"),
    ("four_and_pair", 1450, "1,450"),
    ("two_triplets", 2500, "Two triplets"),
    ("straight", 2750, "2,750"),
    ("low_straight", 850, "850"),
    ("high_straight", 950, "950"),
    ("finish", "equal_turns", "Then the round is played out"),
    ("finish", "rounds", "Play 10 rounds."),
    ("dice", 5, "You play with five dice."),
    ("more_of_a_kind", "plus_100", "the three, and 200"),
    ("combinations", [{"dice": "aaabb", "points": 650}], "Full house"),
    ("nothing_scores", 500, "none scores, that is worth 500"),
    ("keep_all", True, "You must keep every die that scores."),
    ("all_ones_win", True, "Six 1s in one roll win the game at once."),
    ("round_bank", True, "You cannot bank points that end in 50."),
    ("third_farkle_cancels", True, "Three farkles in a row cancel your last bank."),
    ("bump", "last_bank", "they lose their last bank, and bump anyone"),
    ("bump", "to_zero", "you bump them back to 0."),
    ("rounds", 7, "Play 7 rounds."),
]
NEEDS = {"rounds": {"finish": "rounds"}}


def test_the_form_has_every_setting_with_the_common_variations_first():
    groups = [settings for _, settings in (QUESTIONS | FOLDS).values()]
    shown = [name for group in groups for name in group]
    assert sorted(shown) == sorted(vars(Ruleset())) == sorted({change[0] for change in CHANGES})
    asked = {setting for _, settings in QUESTIONS.values() for setting in settings}
    assert {"target", "finish", "six_of_a_kind_wins", "farkle_call", "opening_in"} < asked


@pytest.mark.parametrize(("setting", "value"), [change[:2] for change in CHANGES])
def test_a_change_of_any_setting_has_words_in_both_directions(setting, value):
    before = NEEDS.get(setting, {})
    there, back = (
        differences(before, before | {setting: value}),
        differences(before | {setting: value}, before),
    )
    assert there
    assert back
    assert set(there.values()).isdisjoint(back.values())


@pytest.mark.parametrize(("setting", "value", "words"), CHANGES)
def test_a_setting_is_told_to_everyone_and_played_by(seated, setting, value, words):
    ada, bo = seated("Ada", "Bo")
    assert words not in sees(bo)
    settings = NEEDS.get(setting, {}) | {setting: value}
    ada.does("rules", **rules_form(**settings))
    assert words in sees(bo)
    ada.does("start")
    assert room_of(ada).game.ruleset == Ruleset(**settings)


def test_a_combination_that_is_off_is_not_in_the_scoring_table(seated):
    _, bo = seated("Ada", "Bo", preset="basic")
    table = sees(bo).partition("Combination Example Points")[2]
    assert "Three 6s" in table
    assert not [words for words in ("Four of a kind", "pairs", "traight") if words in table]


@pytest.mark.parametrize("language", ["en", "de", "fr"])
def test_the_form_sent_back_as_it_came_changes_no_rule(seated, language):
    (ada,) = seated("Ada")
    ada.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    rules = {
        "target": 12_000,
        "keep_all": True,
        "combinations": [{"dice": "bb2aa", "points": 1500}],
    }
    ada.does("rules", **rules_form(**rules))
    assert RulesPage(ada).save().ruleset == Ruleset(**rules)


def test_a_setting_that_is_not_sent_has_its_default_but_a_blank_one_is_refused(seated):
    (ada,) = seated("Ada", preset="farkle")
    refused(ada, "rules", 400, "at least one setting", colour="red")
    refused(ada, "rules", 400, "Type the points first.", target="5000", opening="")
    ada.does("rules", target="5000")
    assert room_of(ada).ruleset == PRESETS["short"]


def test_every_switch_is_off_by_default_because_an_unticked_box_is_not_sent():
    assert not [setting for setting, value in vars(Ruleset()).items() if value is True]


def test_a_preset_replaces_every_setting(seated):
    (ada,) = seated("Ada")
    ada.does("rules", **rules_form(piggyback=True))
    ada.does("rules", preset="tavern")
    assert room_of(ada).ruleset == PRESETS["tavern"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"target": "1,230"}, "“Play to” must be a multiple of 50 from 500 to 20,000."),
        ({"target": "lots"}, "“lots” is not a number of points."),
        ({"target": "-500"}, "“-500” is not a number of points."),
        ({"target": "500"}, "cannot be more than the target of 500."),
        ({"minimum_bank": "600", "three_farkles_penalty": "500"}, "can be at most 500."),
        ({"opening": "2000", "straight": "0", "three_ones": "300"}, "fewer than 1 in 100 rolls"),
    ],
)
def test_rules_that_cannot_be_played_say_why_and_stay_in_the_form(seated, changes, words):
    (ada,) = seated("Ada")
    page = Page(refused(ada, "rules", 400, words, **rules_form(**changes)))
    assert {key: page.value(key) for key in changes} == changes


def test_rules_and_options_change_only_between_games(playing):
    ada, _ = playing("Ada", "Bo")
    refused(ada, "rules", 409, "between games", preset="short")
    refused(ada, "options", 409, "between games", timer="30")
    ada.does("end")
    ada.does("rules", preset="short")
    room = room_of(ada)
    assert (room.ruleset.target, room.game.ruleset.target) == (5000, 10_000)


def test_an_opening_and_how_it_must_come_are_one_difference():
    assert [*differences({"opening": 0}, {}).values()] == ["On the board with 750 in one roll"]
    assert [*differences({}, {"opening": 0}).values()] == ["Everyone starts on the board"]


def test_an_own_combination_is_one_difference():
    told = differences({}, {"combinations": [{"dice": "aabb", "points": 250}]})
    assert [*told.values()] == ["Two pairs: 250"]
