from collections import Counter

import pytest

from games.history import services as reviews
from games.models import Game
from games.rooms.selectors import waiting_for
from games.rooms.services.visits import note_long_absence
from tests.book.keeping import bring_in, correct, record_at, records_of, standings, whole_room
from tests.history.games import play, replayed, sheet_of
from tests.support import (
    bank,
    classes_of,
    farkle,
    person_id,
    refused,
    room_of,
    seat,
    sees,
    wait,
    win,
)
from tests.visitor import Visitor

NAMES = ("Ada", "Bo", "Cy", "Di")


def make_teams(host, *teams):
    host.does("teams", team=[",".join(str(seat(name)) for name in team.split()) for team in teams])


@pytest.fixture
def couples(seated, script):
    """Ada and Cy, who start, against Bo and Di."""

    def start(**fields):
        everyone = seated(*NAMES, preset="tavern", **fields)
        make_teams(everyone[0], "Ada Cy", "Bo Di")
        wait(script, 0, *everyone)
        if "real_dice" not in fields:
            script.first_seat_starts(2)
        everyone[0].does("start")
        return everyone

    return start


def mover(visitor):
    return room_of(visitor).game.mover.name


def test_members_take_turns_in_rotation_and_share_the_score_and_the_win(couples, script):
    ada, bo, cy, di = everyone = couples()
    assert ada.state()["players"] == ["Team Ada", "Team Bo"]
    assert [one.state()["you"] for one in everyone] == [[0], [1], [], []]
    refused(cy, "move", 403, "It is Ada’s turn", do="roll")
    bank(script, ada)
    bank(script, bo, "555234", "555")
    assert "Ada & Cy" in (page := sees(di)) and "Cy’s turn" in page and "Bo banked 500" in page
    assert bank(script, cy)["scores"] == [2000, 500]
    farkle(script, di)
    path = win(script, ada)["game"]
    assert ["won" in classes_of(one) for one in everyone] == [True, False, True, False]
    assert "Team Ada won" in sees(cy, "/games/?result=won") and "Team Ada won" in sees(di, path)
    assert standings(bo)["Cy"] == standings(bo)["Ada"] == (1, 1, 10_000)
    own = cy.client.get("/games/statistics/").context["figures"]
    assert (own.results.won, own.tally.count, own.tally.total) == ([True], 1, 1000)
    assert sorted(str(rival.seat) for rival in own.rivals) == ["Bo", "Di"]
    book = bo.client.get(f"{bo.url}standings/").context
    assert len(book["rivalries"]) == 4 and list(records_of(room_of(bo))) == ["turn"]
    game, record = Game.objects.get(), record_at(bo, path)
    assert record["teams"] == [["Ada", "Cy"], ["Bo", "Di"]]
    assert replayed(record | {"seed": None}) == game.state  # The dice were scripted.
    assert [(row["Player"], row["Team"]) for row in sheet_of(bo.client, game)][1:3] == [
        ("Bo", "Team Bo"),
        ("Cy", "Team Ada"),
    ]
    assert "Cy banked 1,000" in sees(bo, f"{path}moves/6/?frame")


def test_someone_who_is_away_is_passed_over_also_in_mid_turn(couples, script):
    ada, bo, cy, di = couples()
    farkle(script, ada)
    wait(script, 100, ada, bo, di)
    farkle(script, bo)
    assert mover(ada) == "Ada"
    script.will_roll("111234")
    ada.move("roll")
    wait(script, 100, bo, cy, di)
    note_long_absence(room_of(bo).pk)
    assert cy.move("bank", "111")["scores"] == [1000, 0]


def test_a_team_is_out_only_when_all_of_it_has_left(couples, script):
    ada, bo, _cy, di = couples()
    farkle(script, ada)
    bo.does("leave", seat=seat("Bo"))
    assert mover(ada) == "Di" and not ada.state()["over"]
    Visitor(ada.code).join("Eve")
    refused(ada, "seat", 409, "between teams", seat=seat("Eve"))
    di.does("resign", seat=seat("Di"))
    assert ada.state()["winner"] == 0


def test_on_the_pad_undo_and_corrections_keep_each_turn_with_its_member(couples):
    ada, *_others = couples(real_dice="on")
    for points in (100, 200, 300, 400, 500):
        path = ada.move("enter", points=points)["game"]
    for name in ("Ada", "Di", "Cy"):
        ada.move("undo")
        assert mover(ada) == name
    for points in (350, 450):
        ada.move("enter", points=points)
    for points in (4000, 250):
        correct(ada, path, 2, points, sure="on")
    turns = Game.objects.get().turns.order_by("number").values_list("player__name", "points")
    assert list(turns) == [("Ada", 100), ("Bo", 250), ("Cy", 350), ("Di", 450)]
    assert mover(ada) == "Ada"


def test_over_days_only_the_member_who_is_up_is_waited_for(couples, script):
    ada, bo, *_others = everyone = couples(pace="unhurried")
    farkle(script, ada)
    script.advance(2 * 24 * 3600)
    farkle(script, bo)
    assert [waiting_for(person_id(one)).exists() for one in everyone] == [False, False, True, False]


def test_the_review_is_exact_and_credits_each_choice_and_survives_a_move(seated, library, settings):
    settings.DICE = "games.rules.dice"
    ada, bo, cy = everyone = seated(*NAMES[:3])
    ada.does("bot", strength="easy")
    make_teams(ada, "Ada Cy", "Bo Pip")
    for one in everyone:
        one.state()
    game = play(room_of(ada))
    ada.client.get(path := game.get_absolute_url())
    reviews.work_through_queue()
    page = cy.client.get(f"{path}choices/").context
    assert page["player"].name == "Cy" and page["players"].basis == "exact"
    made = Counter()
    for turn, row in zip(game.turns.order_by("number"), sheet_of(cy.client, game), strict=True):
        made[turn.player.name] += row["Rolls"].count(">")
    for card in page["players"].cards:
        judged = sum(int(words.split()[0]) for _grade, words in card.analysis.grades)
        assert 0 < judged <= made[card.player.name]
    (card,) = [card for card in page["players"].cards if card.player.name == "Cy"]
    assert f"<b>{card.analysis.accuracy}</b>" in cy.client.get("/games/statistics/").text
    assert cy.client.get("/practice/").status_code == 200

    (new,) = seated("Ada")
    bring_in(new, whole_room(bo))
    assert standings(new) == standings(bo)
    moved = room_of(new).games.get()
    credited = [list(one.turns.values_list("player__name", "points")) for one in (game, moved)]
    assert sorted(credited[0]) == sorted(credited[1])


def test_teams_are_tapped_drawn_and_ended(seated):
    ada, bo, *_others = seated(*NAMES, "Eve")
    ada.does(
        "teams", **{f"of-{seat(name)}": team for name, team in zip(NAMES, "1221", strict=True)}
    )
    assert ada.state()["players"] == ["Team Ada", "Team Bo", "Eve"]
    assert "Ada & Di" in sees(bo)
    ada.does("teams", draw=2)
    assert sorted(map(len, ada.state()["teams"])) == [2, 3]
    one, other = seat("Ada"), seat("Bo")
    refused(bo, "teams", 403, "Only the host")
    refused(ada, "teams", 400, "twice", team=[f"{one},{other}", f"{one}"])
    refused(ada, "teams", 400, "Say which seat", team="Ada,Bo")
    refused(ada, "teams", 409, "too few players", draw=5)
    everyone = ",".join(str(one["id"]) for one in ada.state()["seats"])
    refused(ada, "teams", 409, "someone to play against", team=everyone)
    ada.does("teams")
    assert len(ada.state()["players"]) == 5
