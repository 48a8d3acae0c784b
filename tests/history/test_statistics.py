"""Statistics and standings, against a count made from the downloaded records alone."""

import json
from collections import Counter
from datetime import UTC, datetime
from itertools import groupby, pairwise

import pytest

from games.history import services as reviews
from games.history.views import statistics
from games.language.numbers import percent
from games.models import By, Game, StoredReview
from games.rules.record import as_record, replay
from games.table.services import play as moves
from tests.history.games import client_of, new_room, play, play_on, start, words

RULES = {"preset": "tavern", "target": 2000, "three_farkles_penalty": 100}
BOTS = {"Pip"}


class Played:
    """What a record says, worked out with the rules and nothing else of the site."""

    def __init__(self, record):
        states = list(replay(as_record(json.loads(json.dumps(record)))))
        self.id, self.hints, self.names = record["id"], record["hints"], record["players"]
        self.over, winner = states[-1].over, states[-1].winner
        self.winner = None if winner is None else self.names[winner]
        self.turns = [
            (self.names[after.last.player], after.last, move["by"])
            for move, (before, after) in zip(record["moves"], pairwise(states), strict=True)
            if after.turns > before.turns
        ]

    def turns_of(self, name):
        own = "bot" if name in BOTS else "person"
        return [turn for who, turn, by in self.turns if (who, by) == (name, own)]


def downloaded(client):
    games = map(Played, json.loads(client.get("/games/all.json").getvalue()))
    return [game for game in games if game.over]


def assert_tally(tally, turns):
    points = [turn.points for turn in turns]
    assert (tally.points_a_turn, tally.best) == (round(sum(points) / len(turns)), max(points))
    assert tally.farkle_rate == [turn.outcome for turn in turns].count("farkle") / len(turns)


@pytest.fixture
def season(people):
    """Two rooms of every kind of game. Returns the one with a shared device and a bot."""
    me, bo, cy = people
    family = new_room(me, bo, rules=RULES, sharing=["Kid"], bots=["easy"])
    pair = new_room(cy, me, rules=RULES, hints=True)
    for seed in range(9):
        play(family, seed)
        play(pair, seed + 100)
    play_on(play_on(start(family, 50), moves=9, by=By.TIMER))
    play(new_room(me, rules=RULES))
    play(new_room(me, bo, real_dice=True))
    play(new_room(bo, cy, rules=RULES))
    play(family, 51, moves=6)
    moves.end_game(room_id=family.pk, who=me.pk)
    play(family, 52, moves=6)
    return family


def test_statistics_equal_an_independent_count(season, ada, library, monkeypatch):
    monkeypatch.setattr(library, "request", lambda rules: True)
    kinds = {
        "": lambda game: True,
        "bots=with": lambda game: BOTS & set(game.names),
        "bots=without&hints=without": lambda game: not (game.hints or BOTS & set(game.names)),
        "hints=with": lambda game: game.hints,
    }
    everything = downloaded(ada)
    assert len(everything) == 22
    for query, counts in kinds.items():
        games = list(filter(counts, everything))
        shown = ada.get(f"/games/statistics/?{query}").context["figures"]
        decided = [game for game in games if game.winner and len(game.names) > 1]
        results = [game.winner == "Ada" for game in decided]
        runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(results)]
        turns = [turn for game in games for turn in game.turns_of("Ada")]
        assert shown.games == len(games)
        assert shown.results.win_rate == sum(results) / len(results)
        assert shown.results.longest_streak == max(0, *runs)
        assert shown.results.current_streak == runs[-1]
        assert_tally(shown.tally, turns)
        assert shown.best_turn.points == max(turn.points for turn in turns)
        met = Counter(name for game in decided for name in game.names if name != "Ada")
        assert {str(r.seat): (r.games, r.mine, r.theirs) for r in shown.rivals} == {
            name: (
                count,
                sum(game.winner == "Ada" and name in game.names for game in decided),
                sum(game.winner == name for game in decided),
            )
            for name, count in met.items()
        }


def test_standings_follow_each_seat_and_equal_an_independent_count(season, ada):
    games = [game for game in downloaded(ada) if "Kid" in game.names]
    wins = Counter(game.winner for game in games)
    shown = ada.get(f"/r/{season.code}/standings/").context
    names = [str(row.seat) for row in shown["standings"]]
    assert sorted(names) == ["Ada", "Bo", "Kid", "Pip"]
    assert [wins[name] for name in names] == sorted((wins[name] for name in names), reverse=True)
    for name, row in zip(names, shown["standings"], strict=True):
        assert (row.wins, row.games) == (wins[name], 10)
        assert_tally(row.tally, [turn for game in games for turn in game.turns_of(name)])

    turns = [turn for game in games for name in names for turn in game.turns_of(name)]
    winners = [game.winner for game in games if game.winner]
    assert shown["moments"][-1][2].figure == max(turn.points for turn in turns)
    assert {title: feat.figure for title, feat in shown["records"]} == {
        "Highest score": max(turn.score for game in games for _who, turn, _by in game.turns),
        "Costliest farkle": max(turn.lost - turn.points for turn in turns),
        "Fewest turns to win": min(
            sum(who == game.winner for who, *_turn in game.turns) for game in games if game.winner
        ),
        "Most wins in a row": max(len(list(run)) for _name, run in groupby(winners)),
    }


def test_standings_are_for_members(people, ada, client):
    path = f"/r/{new_room(*people[:2]).code}/standings/"
    assert "No standings yet" in ada.get(path).text
    assert client.get(path).status_code == client_of(people[2]).get(path).status_code == 403


def test_each_visit_has_a_few_more_games_reviewed_for_accuracy(people, ada, library, monkeypatch):
    monkeypatch.setattr(statistics, "REVIEWS_A_VISIT", 2)
    room = new_room(*people[:2])
    games = [play(room, seed) for seed in range(3)]
    for waiting, stored in ("3 games are", 2), ("1 game is", 3):
        assert f"{waiting} still to be analysed" in words(ada.get("/games/statistics/"))
        assert StoredReview.objects.count() == stored
        reviews.work_through_queue()
    page = ada.get("/games/statistics/")
    assert "Accuracy over time" in page.text and "still to be analysed" not in page.text
    assert [game for game, _accuracy in page.context["figures"].accuracies] == games[::-1]
    for game, accuracy in page.context["figures"].accuracies:
        cards = ada.get(f"{game.get_absolute_url()}choices/").context["players"].cards
        (card,) = [card for card in cards if str(card.player) == "Ada"]
        assert f"<b>{card.analysis.accuracy}</b>" in page.text
        assert percent(accuracy) == card.analysis.accuracy


def test_the_chart_names_the_readers_day_and_no_game_as_the_last(people, ada, reviewed):
    room = new_room(*people[:2])
    reviewed(play(room).get_absolute_url())
    Game.objects.update(started=datetime(2020, 5, 1, 23, 30, tzinfo=UTC))
    play(room, seed=1)
    ada.cookies["tenk_zone"] = "Asia/Calcutta"
    text = words(ada.get("/games/statistics/"))
    assert "in 1 analysed game." in text and "last game" not in text and "May 2, 2020: " in text


def test_without_a_finished_game_there_is_nothing_to_count(people, ada, client):
    play(new_room(*people), moves=8)
    for browser in (client, ada):
        assert "Nothing to count yet" in browser.get("/games/statistics/?bots=x").text


def test_an_accuracy_from_before_decided_games_were_judged_is_made_again(people, ada, reviewed):
    reviewed(play(new_room(*people[:2])).get_absolute_url())
    true = StoredReview.objects.get().accuracies
    StoredReview.objects.update(version=3, accuracies=[1, 1])
    assert not ada.get("/games/statistics/").context["figures"].accuracies
    reviews.work_through_queue()
    [(_game, accuracy)] = ada.get("/games/statistics/").context["figures"].accuracies
    assert accuracy in true and accuracy < 1
