import pytest

from games.rules import Ruleset
from games.rules.patterns import OwnCombination
from games.table.presenters.own_combinations import example_of, name_of
from games.table.presenters.scoring import what_scores
from tests.support import Page, rules_form, sees
from tests.visitor import Visitor


def test_from_a_room_it_tells_that_room_s_rules_and_leads_back(seated):
    ada, bo = seated("Ada", "Bo", preset="cinq_mille")
    path = f"/rules/?room={ada.code}"
    assert path in [attrs.get("href") for _tag, attrs in Page(bo.page()).elements]
    page = Page(reply := bo.client.get(path))
    assert reply["X-Robots-Tag"] == "noindex"
    for words in "Roll all five dice.", "Hit 5,000 exactly.", "750 in one turn", "Five 1s":
        assert words in page.text
    assert not [words for words in ("six", "Six", "Three pairs", "misprint") if words in page.text]
    assert ada.url in [attrs.get("href") for _tag, attrs in page.elements]


def test_piggyback_is_told_with_both_its_conditions(seated):
    (ada,) = seated("Ada")
    ada.does("rules", **rules_form(piggyback=True, finish="exact"))
    text = sees(ada, f"/rules/?room={ada.code}")
    assert "if already on the board" in text and "take you to 10,000 or past" in text


def test_a_wrong_code_is_said_to_be_wrong():
    reply = Visitor().client.get("/rules/?room=ABCDEFGHJ")
    assert (reply.status_code, "no room with that code" in reply.text) == (404, True)


def test_without_a_room_it_tells_classic_and_what_can_be_changed():
    text = sees(Visitor(), "/rules/")
    for words in "Roll all six dice.", "bump them back to 0", "cancel your last bank", "end in 50":
        assert words in text


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("babab", "Full house"),
        ("ffcc", "Two pairs"),
        ("5342", "Short straight, 2 to 5"),
        ("222aa", "Three 2s and any pair"),
        ("246", "A 2, a 4 and a 6"),
        ("1223", "Two 2s, a 1 and a 3"),
        ("aaaa", "Any four of a kind"),
        ("abcde", "5 dice of different faces"),
        ("6aabbc", "A 6, any two pairs and 1 die of another face"),
    ],
)
def test_an_own_combination_has_a_name_and_an_example_that_makes_it(pattern, name):
    own = OwnCombination(pattern, 500)
    assert name_of(own) == name
    assert tuple(sorted(example_of(own))) in own.matches()


def test_with_five_dice_nothing_of_six_is_listed():
    assert max(len(row.faces) for row in what_scores(Ruleset(dice=5))) == 5
