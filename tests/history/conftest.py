import pytest

from games.history import services as reviews
from games.models import By, Game
from games.table.services.record import record_move
from tests.history.games import client_of, new_people, new_room, start


@pytest.fixture
def people(db):
    return new_people("Ada", "Bo", "Cy")


@pytest.fixture
def ada(people):
    """The browser of the first of them."""
    return client_of(people[0])


@pytest.fixture
def reviewed(client, library):
    """A game's page as a stranger sees it, once the queue has been worked through."""

    def page(path):
        client.get(path)
        reviews.work_through_queue()
        return client.get(path)

    return page


@pytest.fixture
def judged(reviewed):
    """The same for the page of its choices."""
    return lambda path: reviewed(f"{path}choices/")


@pytest.fixture
def played(db, script):
    """Pat, who starts, against Bo. Returns Pat's browser and the game."""

    def play(rules, rolls, *moves):
        pat, bo = new_people("Pat", "Bo")
        script.will_roll("61", *rolls.split())
        game = start(new_room(pat, bo, rules=rules))
        for move in moves:
            record_move(game, move, By.PERSON)
        return client_of(pat), Game.objects.get(pk=game.pk)

    return play
