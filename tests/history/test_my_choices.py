"""A player's own review: something done well, luck and skill in a sentence, a thing to learn."""

import re

import pytest

from games.history.selectors.reviews import review_of
from tests.history.games import client_of, new_room, play, words
from tests.support import Page


@pytest.mark.parametrize("seed", range(4))
def test_the_sentence_agrees_with_the_review(people, reviewed, seed):
    game = play(new_room(people[0], bots=["easy"]), seed)
    reviewed(game.get_absolute_url())
    (own,) = [player.index for player in game.lineup if not player.seat.bot]
    review = review_of(game)
    grades = [one.decision.grade for one in review.moves if one.decision and one.player == own]
    well, luck = grades.count("best") + grades.count("good"), review.players[own].luck
    text = words(client_of(people[0]).get(f"{game.get_absolute_url()}choices/"))
    assert re.search(rf"you chose well {well} times? in {len(grades)}\.", text)
    assert ("were kind to you" in text, "were against you" in text) == (luck >= 0.1, luck <= -0.1)
    assert ("One thing to learn" in text) == (well < len(grades))
    plain, figures = text.split("Grades and figures")
    assert plain.index("Well played") < plain.index("you chose well")
    assert not re.search("%|Blunder|Mistake|Skill", plain)
    assert figures.index(people[0].name) < figures.index("Pip")


def test_a_games_page_has_no_grades_and_folds_the_dice_check(people, reviewed):
    game = play(new_room(*people[:2]))
    reviewed(game.get_absolute_url())
    page = Page(client_of(people[0]).get(game.get_absolute_url()))
    assert not re.search("Blunder|Skill|accuracy", page.text)
    assert "My choices" in page.text and "The dice pass their check" in page.text
    assert not [attrs for tag, attrs in page.elements if tag == "details" and "open" in attrs]


def test_a_visitor_is_shown_a_person_by_name_and_can_ask_for_the_bot(people, reviewed, client):
    game = play(new_room(people[0], bots=["easy"]))
    reviewed(game.get_absolute_url())
    (bot,) = [player.index for player in game.lineup if player.seat.bot]
    path = f"{game.get_absolute_url()}choices/"
    for asked, name in (("", people[0].name), ("99", people[0].name), (bot, "Pip")):
        text = words(client.get(path, {"player": asked}))
        assert f"{name}’s choices" in text and "you chose" not in text


def test_a_game_in_play_has_no_choices_to_show(people, client):
    game = play(new_room(*people[:2]), moves=5)
    assert client.get(f"{game.get_absolute_url()}choices/").url == game.get_absolute_url()
