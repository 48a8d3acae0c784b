"""The tables and their constraints. Services write them, and selectors read them."""

from games.models.people import Device, DeviceLink, Person, WaitingGuest
from games.models.play import By, Game, Move, Player, Turn
from games.models.reviews import StoredReview
from games.models.rooms import ChatLine, OldLink, Room, Seat, Visit

__all__ = [
    "By",
    "ChatLine",
    "Device",
    "DeviceLink",
    "Game",
    "Move",
    "OldLink",
    "Person",
    "Player",
    "Room",
    "Seat",
    "StoredReview",
    "Turn",
    "Visit",
    "WaitingGuest",
]
