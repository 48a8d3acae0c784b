"""One game's page, and its replay."""

import re

import pytest

from games.history.selectors.reviews import review_of
from games.models import By, Game, Move
from games.rooms.services import seats
from games.table.services import lineup
from games.table.services import play as moves
from tests.history.games import new_room, play, play_on, start, words
from tests.support import bank, farkle

EVERY_RULE = {"preset": "tavern", "piggyback": True, "three_farkles_penalty": 500}


def figure(text):
    return float(text.replace("−", "-").rstrip("%"))


@pytest.fixture
def bad_bank(playing, script):
    """Ada banks 100 with five dice left, while Bo is about to win. Returns the game's path."""
    ada, bo = playing("Ada", "Bo", preset="tavern")
    script.will_roll("111234", "234", "111123", "123466", "111123")
    ada.move("roll")
    ada.move("roll", "111")
    bo.move("roll")
    bo.move("bank", "1111")
    ada.move("roll")
    ada.move("bank", "1")
    bo.move("roll")
    return bo.move("bank", "1111")["game"]


def test_the_story_names_the_turning_point_the_biggest_turn_and_the_worst_farkle(
    bad_bank, reviewed
):
    text = words(reviewed(bad_bank))
    assert "Bo won" in text
    assert re.search(r"Turning point Bo rolled 1-1-1-1-2-3\. Bo’s chance went from \d+%", text)
    assert "Biggest turn Bo banked 2,000." in text
    assert "Costliest farkle Ada kept 1-1-1 and rolled 2-3-4. A farkle, which cost 1,000." in text


def test_a_bad_bank_is_graded_on_the_page_and_at_its_move(bad_bank, reviewed, client):
    verdict = r"Banked 100 with 5 dice left\. Rolling was better: [\d.]+% to win, against [\d.]+%"
    assert re.search(verdict, words(reviewed(f"{bad_bank}choices/")))
    assert re.search(verdict, words(client.get(f"{bad_bank}moves/6/")))
    assert "Move 4 of 8 Best" in words(client.get(f"{bad_bank}moves/4/"))


def test_the_sheet_shows_each_turn_and_each_roll(bad_bank, client):
    reply = client.get(bad_bank)
    sheet = "Round Ada Bo 1 Farkle +2,000 2,000 2 +100 100 +2,000 4,000 Total 100 4,000"
    assert sheet in words(reply)
    assert sheet in words(client.get(f"{bad_bank}sheet/"))
    rolls = reply.text.partition('id="rolls"')[2].partition("</details>")[0]
    assert re.findall(r'class="dice" role="img" aria-label="([\d ]+)"', rolls)[:3] == [
        "1 1 1 2 3 4",
        "1 1 1",
        "2 3 4",
    ]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_luck_and_skill_add_up_to_the_change_from_first_move_to_last(people, judged, count):
    game = play(new_room(*people[:count]), seed=count)
    page = judged(game.get_absolute_url())
    assert ("Estimate" in page.text) == (count == 3)
    review = review_of(game)
    for card in page.context["players"].cards:
        index = card.player.index
        start, end = figure(card.analysis.ledger.start), figure(card.analysis.ledger.end)
        parts = {part.label: figure(part.figure) for part in card.analysis.ledger.parts}
        assert start + sum(parts.values()) == pytest.approx(end)
        scale = -1 if count == 1 else 100
        assert end == (game.state.turns if count == 1 else 100 * (index == game.state.winner))
        luck, skill, *_rest = parts.values()
        assert luck == pytest.approx(scale * review.players[index].luck, abs=0.25)
        assert skill == pytest.approx(scale * review.players[index].skill, abs=0.06)
        costliest = [choice.move for choice in card.analysis.costliest]
        assert costliest == list(review.players[index].costliest)


@pytest.mark.parametrize(("by", "label"), [(By.BOT, "stand-in bot"), (By.TIMER, "the timer")])
def test_choices_made_for_a_person_are_labelled_and_are_not_theirs(
    people, client, reviewed, by, label
):
    game = play_on(start(new_room(*people[:2])), by=by)
    page = reviewed(game.get_absolute_url())
    assert f"{label}</span>" in page.text
    assert Game.objects.get().review.accuracies == [None, None]
    page = client.get(f"{game.get_absolute_url()}choices/")
    for card in page.context["players"].cards:
        parts = {part.label: figure(part.figure) for part in card.analysis.ledger.parts}
        assert (card.analysis.accuracy, card.analysis.costliest, card.tally.count) == ("", [], 0)
        assert parts["Skill"] == 0 > parts["Played for them"]


def test_alone_over_rounds_the_review_is_in_points(people, judged, reviewed):
    game = play(new_room(people[0], rules={"preset": "ten_rounds"}))
    path, score = game.get_absolute_url(), game.state.players[0].score
    text = words(judged(path))
    for said in "The score to expect", "Score expected 7,426", f"Final score {score:,}":
        assert said in text
    assert "was better: on course for" in text and "chance of winning" not in text.lower()
    assert "On course for 7,426 points." in words(reviewed(f"{path}moves/0/"))


def test_alone_poor_play_reads_as_turns_lost_and_not_as_skill(people, judged):
    text = words(judged(play(new_room(people[0]), seed=1).get_absolute_url()))
    assert re.search(r"(Saved by luck −|Lost to luck \+)[\d.]+ Lost to choices \+", text)
    assert "Skill +" not in text


def test_a_choice_in_a_decided_game_is_judged_by_points_and_says_so(
    playing, script, judged, reviewed
):
    ada, bo = playing("Ada", "Bo")
    bank(script, ada)
    bank(script, bo, "111111", "111111")
    farkle(script, ada)
    bank(script, bo, "112233", "112233")
    path = bank(script, ada, "565551", "5")["game"]
    ada.does("end")
    assert "1 blunder" in words(judged(path))
    text = words(reviewed(f"{path}moves/9/"))
    assert "Move 9 of 10 Blunder Ada banked 50." in text
    assert re.search(r"as good as decided, but that turn averages [\d,]+, against 50", text)
    again, answer = f"/practice/{path.split('/')[2]}/9/", {"version": 0, "do": "bank", "keep": 5}
    text = words(ada.client.post(again, answer))
    assert "There is a better choice" in text and "so this goes by points" in text


def test_banking_a_sure_loss_is_called_that(playing, script, reviewed):
    ada, bo = playing("Ada", "Bo", preset="short")
    bank(script, ada)
    bank(script, bo, "111111", "111111")
    path = bank(script, ada, "222113", "11222")["game"]
    reviewed(path)
    text = words(reviewed(f"{path}moves/6/"))
    assert "Blunder" in text and "since that bank lost the game for certain" in text


@pytest.mark.parametrize("made", [2, 3])
def test_too_few_choices_give_no_accuracy_here_or_in_statistics(playing, script, judged, made):
    (ada,) = playing("Ada")
    for _ in range(made):
        path = bank(script, ada)["game"]
    ada.does("end")
    text, statistics = words(judged(path)), words(ada.client.get("/games/statistics/"))
    assert ("% accuracy" in text) == ("Accuracy over time" in statistics) == (made == 3)
    assert ("Too few choices for an accuracy" in text) == (made == 2)


def test_a_bots_own_choices_are_judged(people, judged):
    page = judged(play(new_room(people[0], bots=["easy"])).get_absolute_url())
    assert all(
        card.analysis.accuracy and card.tally.count for card in page.context["players"].cards
    )


def test_real_dice_get_charts_and_a_story_but_no_grades_or_dice_check(people, reviewed):
    path = play(new_room(*people[:2], real_dice=True)).get_absolute_url()
    text = words(reviewed(path)) + words(reviewed(f"{path}choices/"))
    assert "Chance of winning" in text and "Turning point" in text
    assert "no choice can be judged" in text
    assert "accuracy" not in text and "their check" not in text


def test_a_game_in_play_has_its_hash_and_no_analysis(people, reviewed):
    game = play(new_room(*people), moves=20)
    text = words(reviewed(game.get_absolute_url()))
    assert game.seed_hash in text and "The analysis opens once the game is over." in text
    assert "Chance of winning" not in text + words(reviewed(f"{game.get_absolute_url()}moves/9/"))


def test_each_roll_is_checked_against_the_seed(people, client):
    game = play(new_room(*people))
    page = client.get(game.get_absolute_url())
    assert f"All {game.roll_count} rolls follow from the seed. The roll for who" in words(page)
    faces = [face for move in game.moves.all() for face in move.data.get("dice", [])]
    counts = [face.count for face in page.context["fairness"].distribution.faces]
    assert counts == [faces.count(face) for face in range(1, 7)]

    first = game.moves.get(number=1).data
    Move.objects.filter(number=1).update(data=first | {"dice": first["dice"][::-1]})
    text = words(client.get(game.get_absolute_url()))
    assert "1 roll does not follow from the seed. It is at move 1." in text


def test_only_members_are_shown_the_way_to_the_room(people, ada, reviewed):
    room = new_room(*people)
    path = play(room).get_absolute_url()
    assert room.code in ada.get(path).text
    for page in (path, f"{path}sheet/", f"{path}moves/1/", f"{path[:-1]}.json", f"{path[:-1]}.csv"):
        assert room.code not in reviewed(page).text


def test_every_move_of_an_eventful_game_has_a_page(people, reviewed, client):
    room = new_room(*people[:2], bots=["easy"])
    game = play(room, moves=7)
    seats.join(room_id=room.pk, who=people[2].pk, name="<i>Cy")
    lineup.seat_newcomer(room_id=room.pk, who=room.owner_id, seat_id=people[2].holds.get().seat_id)
    play_on(Game.objects.get(), moves=9)
    moves.resign(room_id=room.pk, who=people[1].pk, seat_id=people[1].holds.get().seat_id)
    play_on(Game.objects.get(), moves=4)
    moves.end_game(room_id=room.pk, who=room.owner_id)
    path = game.get_absolute_url()
    page = reviewed(path)
    assert "Ended with no winner" in page.text and "<i>Cy" not in page.text
    said = [words(client.get(f"{path}moves/{number}/?frame")) for number in range(24)]
    assert "about to begin" in said[0] and "<i>Cy" not in said[7]
    assert "<i>Cy joined the game." in said[8]
    assert "Bo left the game." in said[18]
    assert "The game was ended." in said[23]
    assert client.get(f"{path}moves/24/").status_code == 404


def test_piggybacks_and_called_farkles_are_put_into_words(people, reviewed, library, client):
    room = new_room(*people[:2], rules=EVERY_RULE | {"farkle_call": True, "target": 1500})
    library.solve(room.ruleset)
    game = play(room, seed=2)
    path = game.get_absolute_url()
    assert "Estimate" in reviewed(f"{path}choices/").text
    said = " ".join(words(client.get(f"{path}moves/{n}/?frame")) for n in range(game.move_count))
    assert "piggybacked on" in said and "called the farkle, gave up" in said


@pytest.mark.parametrize(
    ("rules", "roll", "said"),
    [
        ({"six_of_a_kind_wins": True}, "333333", "Ada rolled 3-3-3-3-3-3. Six of a kind!"),
        ({"finish": "exact", "target": 500, "opening": 0}, "666234", "That went past the target."),
    ],
)
def test_a_roll_that_ends_the_game_says_why(people, script, client, rules, roll, said):
    script.will_roll(roll)
    path = play(new_room(people[0], rules=rules)).get_absolute_url()
    assert said in words(client.get(f"{path}moves/1/?frame"))
    assert client.get(f"{path}sheet/").status_code == 200


def test_a_game_ended_before_its_first_roll_has_a_page(people, reviewed):
    room = new_room(*people)
    game = start(room)
    assert reviewed(f"{game.get_absolute_url()}moves/0/").status_code == 200
    moves.end_game(room_id=room.pk, who=room.owner_id)
    assert "No turn has been played" in reviewed(game.get_absolute_url()).text


def test_a_chart_links_each_point_to_its_move_and_says_what_it_shows(bad_bank, client, reviewed):
    page = reviewed(bad_bank)
    for chart in (page.context["chart"], client.get(f"{bad_bank}choices/").context["chart"]):
        assert [tap.link.url for tap in chart.taps] == [
            f"{bad_bank}moves/{number}/" for number in range(9)
        ]
    assert "The race. Ada reached 100. Bo reached 4,000." in words(page)
    bo = page.context["chart"].lines[1]
    assert bo.path == "M0.0,100.0 37.5,100.0 50.0,50.0 87.5,50.0 100.0,0.0"


@pytest.mark.parametrize(("asked", "move"), [("3", 3), ("99", 8), ("-1", 0), ("²", 0), ("", 0)])
def test_the_slider_works_as_a_plain_form(bad_bank, client, asked, move):
    assert client.get(f"{bad_bank}moves/", {"move": asked}).url == f"{bad_bank}moves/{move}/"


def test_an_unknown_game_is_not_found(db, client):
    assert "There is no game at that link" in client.get("/games/0123/").text
    assert client.get("/games/0123.json").status_code == 404
