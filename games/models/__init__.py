"""The tables and their constraints. Services write them, and selectors read them."""

from games.models.book import Import, SeatJoin
from games.models.events import Event, EventTable, Round
from games.models.installation import KeyMark, Pulse
from games.models.learning import Challenge, Drill
from games.models.notices import Mute, Notice, PushKey, Subscription
from games.models.people import Device, DeviceLink, Person, WaitingGuest
from games.models.play import BotSpeed, By, Game, HistoryEntry, Match, Player, Side
from games.models.record import Correction, Move, Turn
from games.models.reviews import StoredReview
from games.models.rooms import ChatLine, KeptRules, OldLink, Room, Visit
from games.models.seats import Holder, Holders, Seat, SeatClaim, SeatLink, Veto
from games.models.teams import Team

__all__ = [
    "BotSpeed",
    "By",
    "Challenge",
    "ChatLine",
    "Correction",
    "Device",
    "DeviceLink",
    "Drill",
    "Event",
    "EventTable",
    "Game",
    "HistoryEntry",
    "Holder",
    "Holders",
    "Import",
    "KeptRules",
    "KeyMark",
    "Match",
    "Move",
    "Mute",
    "Notice",
    "OldLink",
    "Person",
    "Player",
    "Pulse",
    "PushKey",
    "Room",
    "Round",
    "Seat",
    "SeatClaim",
    "SeatJoin",
    "SeatLink",
    "Side",
    "StoredReview",
    "Subscription",
    "Team",
    "Turn",
    "Veto",
    "Visit",
    "WaitingGuest",
]
