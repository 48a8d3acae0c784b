"""Seats and rooms that changed hands in ways that the kept game nights do not show."""

import json

import pytest

READ = """
import json
from games.models import HistoryEntry, Holder, Room, Veto
holders = Holder.objects.filter(seat__status="taken").order_by("seat", "pk")
seats = "seat__room__name", "seat__name", "person__name", "seat__host", "seat__borrower__name"
print(json.dumps([
    list(holders.values_list(*seats)),
    list(Room.objects.order_by("pk").values_list("owner__name", flat=True)),
    list(Veto.objects.values_list("person__name", "holder__person__name")),
    sorted(HistoryEntry.objects.values_list("person__name", "game__room__name")),
]))
"""


@pytest.mark.slow
def test_a_moved_seat_becomes_a_loan_and_owners_get_their_rooms_and_seats_back(new_site):
    site = new_site()
    site.python("-m", "tests.releases.changed_hands")
    site.manage("migrate")
    holders, owners, vetoes, games = json.loads(site.manage("shell", "-v0", "--command", READ))
    assert holders == [
        ["lent", "Mum", "Mum", False, "Bo"],
        ["lent", "Bo", "Bo", True, None],
        ["stolen", "Ann", "Ann", True, None],
        ["stolen", "Ann", "Mal", True, None],
        ["shut", "Ann 2", "Ann", True, None],
        ["shut", "Mal", "Mal", True, None],
        ["shut", "Ann", "Bo", False, None],
    ]
    assert (owners, vetoes) == (["Bo", "Ann", "Ann"], [["Ann", "Mal"]])
    assert games == [["Ann", "stolen"], ["Mal", "stolen"], ["Mum", "lent"]]
