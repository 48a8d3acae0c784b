from games.access.presence import LONG_AWAY, presence_in
from games.rooms.services import visits
from games.signals import PresenceChanged
from tests.support import person_id, room_of, sees, stranger_to


def standing(visitor):
    presence, who = presence_in(room_of(visitor)), person_id(visitor)
    if presence.here(who):
        return "here"
    return "long away" if presence.away_for(who, LONG_AWAY) else "away"


def connect(visitor):
    return visits.connect(room=room_of(visitor), who=person_id(visitor))


def test_a_polling_page_counts_for_thirty_seconds(seated, script):
    (ada,) = seated("Ada")
    found = []
    for seconds in (29, 1, 59, 1):
        script.advance(seconds)
        found.append(standing(ada))
    assert found == ["here", "away", "away", "long away"]


def test_polling_on_keeps_a_person_here(seated, script):
    (ada,) = seated("Ada")
    script.advance(20)
    ada.client.get(f"{ada.url}poll.json")
    script.advance(20)
    assert standing(ada) == "here"


def test_a_socket_counts_only_while_its_process_renews_it(seated, script):
    (ada,) = seated("Ada")
    visit = connect(ada)
    script.advance(20)
    visits.renew([visit])
    script.advance(20)
    assert standing(ada) == "here"
    script.advance(11)
    assert standing(ada) == "away"


def test_a_person_is_here_until_their_last_tab_closes(seated, script):
    (ada,) = seated("Ada")
    found = []
    for tab in (connect(ada), connect(ada)):
        visits.disconnect(tab)
        script.advance(4)
        found.append(standing(ada))
    assert found == ["here", "away"]


def test_being_away_is_shown_and_costs_no_seat_and_no_version(playing, script):
    ada, bo = playing("Ada", "Bo")
    before = bo.state()
    script.advance(3600)
    assert "Bo away" in sees(ada, f"{ada.url}?panel=people")
    assert bo.state() == before
    assert "Bo here" in sees(ada, f"{ada.url}?panel=people")


def test_an_onlooker_is_counted_and_the_room_is_told(seated, saved):
    (ada,) = seated("Ada")
    stranger = stranger_to(ada)
    with saved() as events:
        stranger.page()
    assert events == [PresenceChanged(room_of(ada).pk)]
    assert "1 more is watching" in sees(ada)
