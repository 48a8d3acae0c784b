from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from games import clock
from games.models.kinds import DAILY, FRIENDS, HALL, PAST_TABLE, TABLE, RoomKind
from games.models.people import Person
from games.models.play import BotSpeed, Game, Match
from games.models.seats import Holders, Seat
from games.models.teams import into_teams
from games.names import CODE_LENGTH, LONGEST_ROOM_NAME, LONGEST_RULES_NAME, new_code
from games.rules.ruleset import Ruleset, read_rules
from games.rules.state import MOST_PLAYERS

LONGEST_CHAT = 500


class Room(models.Model):
    """A lasting invite link, which holds game after game."""

    class Part(models.TextChoices):
        HALL = "hall"
        TABLE = "table"
        PAST_TABLE = "past_table"  # of a round that another has followed

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.CharField(max_length=LONGEST_ROOM_NAME, blank=True)
    owner = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="rooms")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")  # the latest
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="+")  # the latest
    rules = models.JSONField()
    rules_name = models.CharField(max_length=LONGEST_RULES_NAME, blank=True)  # the family's own
    real_dice = models.BooleanField(default=False)
    random_start = models.BooleanField(default=False)
    timer = models.PositiveSmallIntegerField(default=0)  # seconds for each move, or none
    unhurried = models.BooleanField(default=False, db_default=False)  # the pace "take your time"
    turn_limit = models.PositiveSmallIntegerField(default=0, db_default=0)  # days at that pace
    hints = models.BooleanField(null=True)  # None: each person chooses
    bot_speed = models.CharField(max_length=10, choices=BotSpeed, default=BotSpeed.QUICK)
    locked = models.BooleanField(default=False)
    book_token = models.CharField(max_length=32, null=True, blank=True, unique=True)  # of its link
    day = models.DateField(null=True)  # It holds only its owner's attempt at that day's challenge.
    part = models.CharField(max_length=10, choices=Part, blank=True, db_default="")  # of an event
    # During a game, whether any member has notices. Where none has, a move need not ask.
    subscribed = models.BooleanField(default=False, db_default=False)
    version = models.PositiveIntegerField(default=1)  # raised by every change
    turn_version = models.PositiveIntegerField(default=1)  # since which the turn has stood still
    layout = models.PositiveIntegerField(default=1)  # raised by those that reach beyond the table
    made_by = models.CharField(max_length=64, blank=True)  # the hash of that form, as it was sent
    created = models.DateTimeField(default=clock.now)
    used = models.DateTimeField(default=clock.now)  # to the day; later use is in its visits

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["day", "owner"],
                condition=models.Q(day__isnull=False),
                name="one_attempt_a_day",
            )
        ]

    def __str__(self) -> str:
        return f"Room {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("event" if self.kind is HALL else "room", args=[self.code])

    @property
    def kind(self) -> RoomKind:
        of_an_event = {"hall": HALL, "table": TABLE, "past_table": PAST_TABLE}
        return DAILY if self.day else of_an_event.get(self.part, FRIENDS)

    @cached_property
    def ruleset(self) -> Ruleset:
        return read_rules(self.rules)

    @cached_property
    def roster(self) -> list[Seat]:
        """The seats now taken, in order of arrival."""
        return list(self.seats.taken().order_by("arrived", "pk"))

    @cached_property
    def holders(self) -> Holders:
        return Holders.read(self.pk)

    @property
    def seating(self) -> list[Seat]:
        """The same, in the order that the dice go round."""
        return sorted(self.roster, key=lambda seat: seat.place)

    @property
    def next_lineup(self) -> list[Seat]:
        return [seat for seat in self.seating if not seat.sitting_out][:MOST_PLAYERS]

    @property
    def next_teams(self) -> list[list[Seat]]:
        """The same, as they would play. Someone who is in no team is a team of one."""
        return into_teams(self.next_lineup)

    @property
    def has_teams(self) -> bool:
        return len(self.next_teams) < len(self.next_lineup)

    @property
    def starter(self) -> Seat | None:
        return self.starter_among(self.next_lineup)

    def starter_among(self, lineup: list[Seat]) -> Seat | None:
        """Return who starts, unless chance decides. Real dice hold their own roll-off."""
        if self.random_start or not lineup:
            return None
        return next((seat for seat in lineup if seat.starts), lineup[0] if self.real_dice else None)

    def start_of(self, seat: Seat) -> int:
        """A head start goes unused while the target is not above it."""
        return seat.head_start if seat.head_start < self.ruleset.target else 0

    def gives_hints(self, chosen: bool | None) -> bool:
        """To a person who has chosen so. One who has not chosen has them when playing alone."""
        if self.hints is False:
            return False
        return bool(self.hints or self.is_solo) if chosen is None else chosen

    @property
    def is_solo(self) -> bool:
        """One person plays, alone or against bots."""
        seats = [one.seat for one in self.playing.lineup] if self.playing else self.next_lineup
        return sum(not seat.bot for seat in seats) == 1

    def gives_coach(self, chosen: bool) -> bool:
        return self.gives_hints(chosen) and self.is_solo and not self.real_dice

    @property
    def has_bots(self) -> bool:
        """Stand-ins count."""
        lineup = self.playing.lineup if self.playing else []
        return any(seat.bot for seat in self.roster) or any(player.stand_in for player in lineup)

    @property
    def playing(self) -> Game | None:
        """The game in progress."""
        return self.game if self.game and not self.game.finished else None


class KeptRules(models.Model):
    """Rules that someone has named, for their next room. The latest used has the highest id."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    rules = models.JSONField()
    rules_name = models.CharField(max_length=LONGEST_RULES_NAME)

    def __str__(self) -> str:
        return self.rules_name

    @cached_property
    def ruleset(self) -> Ruleset:
        return read_rules(self.rules)


class OldLink(models.Model):
    """A replaced code. It still leads the room's members in, and nobody else."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    room = models.ForeignKey(Room, models.CASCADE, related_name="old_links")

    def __str__(self) -> str:
        return f"Old link of {self.room}"


class Visit(models.Model):
    """One connection to a room. It counts until `until`, which its process keeps moving on."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="visits")
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    polling = models.BooleanField(default=False)
    until = models.DateTimeField(db_index=True)
    active = models.DateTimeField(default=clock.now)  # their arrival, or their last sign of life
    hidden = models.BooleanField(default=False, db_default=False)  # as a tab behind another is
    seen = models.DateTimeField(null=True)  # when it was last known to be in sight

    def __str__(self) -> str:
        return f"Visit to {self.room}"


class ChatLine(models.Model):
    """Something said by a seat, or announced about it and perhaps one other."""

    class Kind(models.TextChoices):
        SAID = "said"
        UNDID = "undid"
        CLOSED = "closed"
        REOPENED = "reopened"
        HINTED = "hinted"
        LET_IN = "let_in"
        SHUT_OUT = "shut_out"
        LENT = "lent"
        TAKEN_HOME = "taken_home"
        HOSTING = "hosting"
        APPOINTED = "appointed"
        DISMISSED = "dismissed"
        REMOVED = "removed"
        LET_BACK = "let_back"
        RULES = "rules"
        NUDGED = "nudged"
        STOOD_IN = "stood_in"
        CORRECTED = "corrected"
        COUNTED = "counted"
        UNCOUNTED = "uncounted"
        IMPORTED = "imported"
        UNIMPORTED = "unimported"
        JOINED = "joined"
        # Only in stored chat.
        GIVEN = "given"
        TOOK_OVER = "took_over"
        TOOK_BACK = "took_back"

    room = models.ForeignKey(Room, models.CASCADE, related_name="chat")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    other = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    author = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.SAID)
    text = models.CharField(max_length=LONGEST_CHAT, blank=True)
    details = models.JSONField(null=True)  # what an announcement is worded from
    at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"Chat line {self.pk}"
