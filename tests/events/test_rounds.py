from collections import Counter
from datetime import timedelta

import pytest

from games.models import Game, Room, Round
from games.people.services.pruning import prune
from tests.book.keeping import JSON, correct
from tests.events.running import AtEvent, entrant, hand_in, play_out
from tests.history.games import rows
from tests.support import Page, nothing_changes, refused, sees
from tests.visitor import Visitor

WORTH = {"Ada": 600, "Bo": 500, "Cy": 400, "Di": 300, "Eve": 200, "Fay": 100, "Gus": 50}
NAMES = list(WORTH)[:6]


@pytest.fixture
def olga():
    """The organiser of six typed entrants, at tables of three with real dice."""
    organiser = AtEvent().organise(table_size=3, real_dice="on")
    organiser.does("add", names="\n".join(NAMES))
    return organiser


def on_paper(olga, scores=WORTH.get):
    olga.does("draw")
    for table in olga.tables():
        assert hand_in(table, scores).status_code == 302


def test_three_rounds_rank_as_a_count_made_separately(olga):
    points, wins = Counter(), Counter()

    def count(scores):
        points.update(scores)
        wins[max(scores, key=scores.get)] += 1

    for number in (1, 2, 3):
        if number == 2:
            AtEvent(olga.code).join("Gus")
        if number == 3:
            olga.hall.does("leave", seat=entrant("Bo"))
        olga.does("draw")
        pad, *paper = olga.tables()
        state = play_out(pad, WORTH.get)
        scores = {name: 10 * WORTH[name] for name in state["players"]}
        if number == 1:
            first, mended = state["game"], state["players"][0]
            scores[mended] += 9000
        count(scores)
        for table in paper:
            hand_in(table, lambda name: WORTH[name] + 25)
            count({name: WORTH[name] + 25 for name in table.state()["players"]})
    olga.state()
    assert correct(olga, first, 1, WORTH[mended] + 9000, sure="on").status_code == 302
    order = sorted(points, key=lambda name: (-points[name], -wins[name]))
    assert olga.ranking() == [
        (n, name, points[name], wins[name]) for n, name in enumerate(order, 1)
    ]
    results = {
        row["Player"]: row for row in rows(olga.client.get(f"{olga.url}results.csv").content)
    }
    assert results["Gus"]["Round 1"] == results["Bo"]["Round 3"] == "missed"
    assert len(rows(olga.client.get(f"{olga.url}seating.csv").content)) == 6 + 7 + 6
    assert "Bo has left" in sees(olga)
    olga.does("end", ended="on")
    assert f"The winner {order[0]}" in (page := sees(olga))
    assert f"Biggest turn {mended} · {WORTH[mended] + 9000:,}" in page
    refused(olga, "draw", 409, "The event is over.")


def test_equals_share_a_rank_and_wins_can_come_first(olga):
    olga.does("draw")
    one, other = olga.tables()
    for table, scores in ((one, iter([100, 50, 50])), (other, iter([900, 800, 100]))):
        hand_in(table, lambda _name, scores=scores: next(scores))
    assert [(rank, points) for rank, _name, points, _wins in olga.ranking()] == [
        *((1, 900), (2, 800), (3, 100), (4, 100), (5, 50), (5, 50))
    ]
    olga.does("settings", table_size=3, by_wins="on")
    assert [points for _rank, _name, points, _wins in olga.ranking()][:3] == [900, 100, 800]


def test_after_a_final_its_players_come_first_in_its_order(olga):
    on_paper(olga, lambda name: 10 * WORTH[name])
    olga.does("draw", final=3)
    (final,) = olga.tables()
    hand_in(final, {"Ada": 0, "Bo": 50, "Cy": 100}.get)
    assert [name for _rank, name, *_rest in olga.ranking()] == ["Cy", "Bo", "Ada", *NAMES[3:]]
    assert olga.state()["over"] and "missed" not in sees(olga)
    assert "The final decided the first places." in sees(olga)


def test_a_round_is_drawn_once_and_only_when_the_last_is_over(olga):
    for _tap in range(2):
        olga.does("draw")
    assert (Round.objects.count(), Game.objects.count()) == (1, 2)
    one, other = olga.tables()
    hand_in(one, WORTH.get)
    refused(olga, "draw", 409, "These tables have not finished: 2.")
    refused(olga, "take-back", 409, "Someone has played", number=1)
    hand_in(other, WORTH.get)
    with nothing_changes():
        olga.does("draw", after=0)  # from a page that was left open
    for visitor in (AtEvent(olga.code).join("Gus"), AtEvent(olga.code)):
        for action in ("draw", "bell", "end", "settings"):
            refused(visitor, action, 403, "Only the host")


def test_a_draw_is_taken_back_and_the_round_before_can_be_mended_again(olga):
    olga.does("draw")
    first, paper = olga.tables()
    play_out(first, WORTH.get)
    hand_in(paper, WORTH.get)
    before = olga.ranking()
    olga.does("draw")
    refused(first, "move", 403, "That round is over.", do="undo")
    dropped, _other = olga.tables()
    for _tap in range(2):
        olga.does("take-back", number=2)
    assert (olga.state()["round"], olga.ranking(), Game.objects.count()) == (1, before, 2)
    assert "was taken back" in sees(dropped)
    assert not first.move("undo")["over"]


def test_two_people_swap_until_they_have_played_and_a_latecomer_finds_room(olga):
    olga.does("settings", table_size=4)
    olga.does("draw")
    one, other = olga.tables()
    (played, going, _third), (coming, *_rest) = (table.state()["players"] for table in (one, other))
    one.move("enter", points=100)
    refused(olga, "swap", 409, f"{played} has played", seat=entrant(played), other=entrant(coming))
    for _tap in range(2):
        olga.does("swap", seat=entrant(going), other=entrant(coming), table=1)
    assert (one.state()["players"][1], other.state()["players"][0]) == (coming, going)
    gus = AtEvent(olga.code).join("Gus")
    assert "when the next round is drawn" in sees(gus) and "Not at a table yet: Gus" in sees(olga)
    olga.does("seat", seat=entrant("Gus"), table=2)
    assert f"Table 2, with {going}" in sees(gus) and gus.table_of("Gus").state()["you"] == [3]
    AtEvent(olga.code).join("Hal")
    refused(olga, "seat", 409, "no room", seat=entrant("Hal"), table=2)


def test_the_organiser_sees_who_holds_things_up_and_rings_the_bell(olga, script):
    olga.does("draw")
    for table in olga.tables():
        state = table.move("enter", points=100)
    script.advance(180)
    assert f"Waiting for {state['players'][1]}, for 3 minutes." in sees(olga)
    for _tap in range(2):
        olga.does("bell")
    for table in olga.tables():
        assert [table.move("enter", points=0)["over"] for _turn in range(2)] == [False, True]


def test_scores_from_paper_never_replace_others_unasked(olga):
    olga.does("draw")
    table, _other = olga.tables()
    pad = table.move("enter", points=100)["game"]
    for scores, status, words in [
        (lambda _name: "", 400, "Give a score for everyone"),
        (lambda _name: "lots", 400, "is not a score"),
        (WORTH.get, 409, "Replace them with these?"),
    ]:
        with nothing_changes():
            reply = hand_in(table, scores)
        assert reply.status_code == status and words in Page(reply).alert
    hand_in(table, WORTH.get, sure="on")
    assert "Does not count" in sees(olga, pad) and table.page().status_code == 200
    assert hand_in(table, WORTH.get).status_code == 302
    assert hand_in(table, lambda _name: 5).status_code == 409
    assert hand_in(table, lambda _name: "1.005", sure="on").status_code == 302
    assert olga.ranking()[2][::2] == (1, 1005)
    assert hand_in(Visitor(table.code), WORTH.get, sure="on").status_code == 403


def test_the_projector_shows_the_seating_then_the_ranking_in_pages_then_the_winners(olga, script):
    def slides():
        seen = []
        for _turn in range(4):
            script.advance(8)
            seen.append(Visitor().client.get(f"{olga.url}tv/").context["slide"])
        return sorted({(slide.kind, slide.page, len(slide.items)) for slide in seen})

    olga.does("add", names=", ".join(f"Pupil {letter}" for letter in "ABCDEFGHIJKL"))
    assert slides() == [("joining", 1, 18)]
    olga.does("draw")
    assert slides() == [("seating", 1, 18)]
    for table in olga.tables():
        hand_in(table, lambda name: WORTH.get(name, 0))
    assert slides() == (pages := [("ranking", 1, 16), ("ranking", 2, 2)])
    olga.does("end", ended="on")
    assert slides() == [*pages, ("winners", 1, 3)]


def test_two_hundred_enter_from_one_address_and_no_more(limits):
    olga = AtEvent().organise()
    for number in range(200):
        AtEvent(olga.code).join(f"Pupil {number}")
    refused(AtEvent(olga.code), "join", 409, "200 entrants at most", name="Late")
    assert (
        "200 entrants"
        in olga.client.post(f"{olga.url}add/", {"names": "A, B"}, headers=JSON).json()["error"]
    )


def test_an_event_with_rounds_is_never_pruned(olga, script):
    on_paper(olga)
    script.advance(400 * 24 * 3600)
    prune(age=timedelta(days=30))
    assert Room.objects.count() == 3


@pytest.mark.parametrize(
    ("fields", "words"), [({"table_size": 13}, "2 to 12"), ({"name": ""}, "name")]
)
def test_a_refused_form_keeps_what_was_typed(fields, words):
    reply = Visitor().client.post("/events/", {"name": "Olga", "event_name": "Quiz"} | fields)
    assert reply.status_code == 400 and words in Page(reply).alert and 'value="Quiz"' in reply.text
