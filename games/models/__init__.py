"""The tables and their constraints. Services write them, and selectors read them."""

from games.models.installation import KeyMark, Pulse
from games.models.learning import Challenge, Drill
from games.models.notices import Mute, Notice, PushKey, Subscription
from games.models.people import Device, DeviceLink, Person, WaitingGuest
from games.models.play import BotSpeed, By, Game, Move, Player, Turn
from games.models.reviews import StoredReview
from games.models.rooms import (
    ChatLine,
    FormerHost,
    KeptRules,
    OldLink,
    Room,
    Seat,
    SeatClaim,
    Visit,
)

__all__ = [
    "BotSpeed",
    "By",
    "Challenge",
    "ChatLine",
    "Device",
    "DeviceLink",
    "Drill",
    "FormerHost",
    "Game",
    "KeptRules",
    "KeyMark",
    "Move",
    "Mute",
    "Notice",
    "OldLink",
    "Person",
    "Player",
    "Pulse",
    "PushKey",
    "Room",
    "Seat",
    "SeatClaim",
    "StoredReview",
    "Subscription",
    "Turn",
    "Visit",
    "WaitingGuest",
]
