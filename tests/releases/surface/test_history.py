from datetime import timedelta
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from tests.releases.surface.claims import holds


@holds("/games/ opponent result room rules since until zone", "(elsewhere) after before")
def test_each_filter_finds_a_game_and_hides_it(site, ada, finished):
    room = site.id_of("room", code=ada.code)
    game = site.id_of("game", room_id=room)
    day, one_day = site.clock.now().date(), timedelta(days=1)
    # These zones are 26 hours apart, so they never share a date.
    east, west = "Etc/GMT-14", "Etc/GMT+12"
    day_in_the_east = site.clock.now().astimezone(ZoneInfo(east)).date()

    def is_listed(**query):
        return finished in ada.page(f"/games/?{urlencode(query)}")

    for field, finds, hides in [
        ("opponent", "Bo", "Cy"),
        ("result", "won", "lost"),
        ("room", room, room + 1),
        ("rules", "tavern", "house"),
        ("since", day, day + one_day),
        ("until", day, day - one_day),
        ("before", game + 1, game),
    ]:
        assert is_listed(**{field: finds}), field
        assert not is_listed(**{field: hides}), field
    assert not is_listed(after=game)
    assert is_listed(since=day_in_the_east, zone=east)
    assert not is_listed(since=day_in_the_east, zone=west)


@holds("/games/statistics/ bots hints")
def test_statistics_lead_to_the_best_turn_of_the_games_asked_for(ada, finished):
    for field in ("bots", "hints"):
        assert finished in ada.page(f"/games/statistics/?{field}=without")
        assert finished not in ada.page(f"/games/statistics/?{field}=with")


@holds(
    "/games/<game_id>/",
    "/games/<game_id>/review.json",
    "/games/<game_id>/sheet/",
    "/r/<code>/standings/",
)
def test_the_pages_of_a_result(ada, finished):
    ada.awaits_review(finished)
    assert "Luck" in ada.page(finished)
    for path in (finished, f"{finished}sheet/", f"{ada.room}standings/"):
        assert "8,000" in ada.page(path), path


@holds("/games/<game_id>/moves/ move", "/games/<game_id>/moves/<number>/", "(elsewhere) frame")
def test_the_replay(ada, finished):
    assert ada.get(f"{finished}moves/?move=2").headers["Location"] == f"{finished}moves/2/"
    assert "<html" in ada.page(f"{finished}moves/2/")
    start, end = (ada.page(f"{finished}moves/{number}/?frame") for number in (0, 2))
    assert ["8,000" in start, "8,000" in end, "<html" in end] == [False, True, False]


@holds("/games/<game_id>.json", "/games/<game_id>.csv", "/games/all.json", "/games/all.csv")
def test_the_downloads(ada, finished):
    record, sheet = ada.record(), ada.page(finished.rstrip("/") + ".csv")
    assert [move["do"] for move in record["moves"]] == ["roll", "bank"]
    assert "[111111 > 111111]" in sheet
    assert ada.get("/games/all.json").json() == [record]
    assert ada.page("/games/all.csv") == sheet
