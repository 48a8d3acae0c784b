"""A game, who plays it, and whose history has it."""

import secrets
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext

from games import clock
from games.models.people import Person
from games.models.recent import RecentTurn, read_recent
from games.models.seats import Holder, Seat
from games.models.teams import Team
from games.names import LONGEST_NAME, LONGEST_RULES_NAME
from games.rules import dice
from games.rules.ruleset import Ruleset, read_rules
from games.rules.snapshot import read_state
from games.rules.state import State, new_game

if TYPE_CHECKING:
    from games.models.record import Correction, Move

LONGEST_SHEET = 600  # moves on a table: fifty rounds of twelve players


def new_game_id() -> str:
    return secrets.token_hex(8)


def new_seed() -> str:
    return secrets.token_hex(32)


def end_of(day: date) -> datetime:
    """When a day has ended everywhere. The last time zone is twelve hours behind UTC."""
    return datetime.combine(day + timedelta(days=1), time(12), UTC)


class BotSpeed(models.TextChoices):
    RELAXED = "relaxed"
    QUICK = "quick"
    INSTANT = "instant"


def in_sight(game: str = "") -> Q:
    """Leave out the games of an import that is unfinished or undone, given the path to a game."""
    return Q(**{f"{game}batch": None}) | Q(**{f"{game}batch__state": "done"})


def counted(game: str = "") -> Q:
    """Filter for the games that figures are made of: over, in sight, and not marked otherwise."""
    return in_sight(game) & Q(**{f"{game}counts": True, f"{game}finished__isnull": False})


class Match(models.Model):
    """The games that a room plays until someone has won so many. Its score follows from them."""

    room = models.ForeignKey("Room", models.CASCADE, related_name="matches")
    wins = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Match {self.pk}"


class Game(models.Model):
    class Source(models.TextChoices):
        PLAYED = "played"  # here, with the site's dice
        PAD = "pad"  # entered here, a turn at a time
        IMPORTED = "imported"  # from a record
        RESULT = "result"  # final scores, with no moves

    public_id = models.CharField(max_length=16, unique=True, default=new_game_id)
    room = models.ForeignKey("Room", models.PROTECT, related_name="games")
    rules = models.JSONField()
    rules_name = models.CharField(max_length=LONGEST_RULES_NAME, blank=True)
    source = models.CharField(max_length=10, choices=Source, default=Source.PLAYED)
    real_dice = models.BooleanField(default=False)
    hints = models.BooleanField(default=False)
    timer = models.PositiveSmallIntegerField(default=0)
    unhurried = models.BooleanField(default=False, db_default=False)
    turn_limit = models.PositiveSmallIntegerField(default=0, db_default=0)
    bot_speed = models.CharField(max_length=10, choices=BotSpeed, default=BotSpeed.QUICK)
    seed = models.CharField(max_length=64, default=new_seed)  # secret until the game is over
    scheme = models.CharField(max_length=20, default=dice.SCHEME)
    day = models.DateField(null=True)  # of the daily challenge that it is an attempt at
    founders = models.PositiveSmallIntegerField()  # how many players or teams began it
    starts = models.JSONField(null=True)  # the scores that they began with, if any was above 0
    roll_off = models.JSONField(default=list)  # each round's [player, face] pairs
    # The seats whose own people have made a move in it, which is how regulars are made.
    took_part = models.JSONField(default=list)
    started = models.DateTimeField(default=clock.now)
    finished = models.DateTimeField(null=True)
    counts = models.BooleanField(default=True, db_default=True)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="games")
    batch = models.ForeignKey("Import", models.RESTRICT, null=True, related_name="games")
    origin = models.CharField(max_length=64, blank=True, db_default="")  # the same in every copy
    revision = models.PositiveIntegerField(default=0, db_default=0)  # raised by each correction
    struck = models.JSONField(null=True)  # moves that a correction left after the end: `Written`

    # These follow from the moves, and keep the cost of a move flat as the game grows.
    snapshot = models.JSONField()
    recent = models.JSONField(default=list)  # read it through `recent_turns`
    recent_at = models.JSONField(null=True)  # when each of those ended, in an unhurried game
    move_count = models.PositiveIntegerField(default=0)
    roll_count = models.PositiveIntegerField(default=0)

    waiting_since = models.DateTimeField(default=clock.now)  # for the mover's next move
    due = models.DateTimeField(null=True)  # when a bot or the timer next acts
    time_left = models.FloatField(null=True)  # seconds on a timer that stands still
    warning = models.DateTimeField(null=True)  # when the mover is told that the limit is near
    # Turns that ran past the limit since a person last moved.
    lapsed = models.PositiveSmallIntegerField(default=0, db_default=0)

    class Meta:
        indexes = [
            models.Index(fields=["due"], condition=models.Q(due__isnull=False), name="games_due"),
            models.Index(
                fields=["warning"], condition=models.Q(warning__isnull=False), name="games_warning"
            ),
        ]

    def __str__(self) -> str:
        return f"Game {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.public_id])

    @cached_property
    def ruleset(self) -> Ruleset:
        return read_rules(self.rules)

    @cached_property
    def state(self) -> State:
        return read_state(self.snapshot, self.ruleset)

    @property
    def recent_turns(self) -> list[RecentTurn]:
        return read_recent(self.recent)

    @property
    def first_state(self) -> State:
        return new_game(self.ruleset, self.founders, self.starts or ())

    @property
    def head_starts(self) -> list[tuple["Side", int]]:
        return [(self.sides[i], points) for i, points in enumerate(self.starts or ()) if points]

    @cached_property
    def lineup(self) -> list["Player"]:
        """Everyone who plays, in order and team by team, each with their seat."""
        return list(self.players.select_related("seat").order_by("index", "place"))

    @property
    def sides(self) -> list["Side"]:
        """The players of the rules, by their indexes: each is one person, or a team."""
        groups = (tuple(group) for _index, group in groupby(self.lineup, lambda one: one.index))
        return [group[0] if len(group) == 1 else Team(group) for group in groups]

    @property
    def has_teams(self) -> bool:
        return any(player.place for player in self.lineup)

    @cached_property
    def record(self) -> list["Move"]:
        """The moves, up to where the game stood when it was read."""
        return list(self.moves.filter(number__lte=self.move_count).order_by("number"))

    @property
    def mover(self) -> "Player | None":
        return None if self.state.to_move is None else self.sides[self.state.to_move].up

    @property
    def still_in(self) -> list["Player"]:
        sides = self.sides
        return [
            player
            for side in (sides[index] for index in self.state.remaining)
            for player in side.members
            if not player.gone or player is side.up
        ]

    def player_at(self, seat: Seat) -> "Player | None":
        return next(
            (player for player in self.lineup if player.seat_id == seat.pk and not player.gone),
            None,
        )

    @cached_property
    def corrected(self) -> list["Correction"]:
        found = self.corrections.select_related("seat").order_by("pk")
        return list(found) if self.revision else []

    def forget_record(self) -> None:
        """Have the moves and their corrections read again, when next they are wanted."""
        for cached in ("record", "corrected"):
            vars(self).pop(cached, None)

    @property
    def has_moves(self) -> bool:
        return self.source != self.Source.RESULT

    @property
    def has_seed(self) -> bool:
        """Whether its dice can be checked, now or once it is over."""
        return bool(self.seed) and not self.real_dice

    @property
    def shows_sheet(self) -> bool:
        """Whether its table has the score sheet, which is played through again at every entry."""
        return self.real_dice and not self.finished and self.move_count <= LONGEST_SHEET

    @property
    def day_is_open(self) -> bool:
        """Whether someone, somewhere, may still begin a daily challenge with these dice."""
        return self.day is not None and clock.now() < end_of(self.day)

    @property
    def seed_hash(self) -> str:
        return dice.seed_hash(self.seed)


class Player(models.Model):
    """A seat's part in one game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="players", db_index=False)
    index = models.PositiveSmallIntegerField()  # in the rules. Teammates share theirs.
    place = models.PositiveSmallIntegerField(default=0, db_default=0)  # within a team
    benched = models.BooleanField(default=False, db_default=False)  # A teammate is up.
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="players")
    # The seat's while the game is in play, and then kept. It is empty once anonymised.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    stand_in = models.CharField(max_length=10, blank=True)  # the bot playing while they are away
    passed_over = models.DateTimeField(null=True)  # when play went on while they sat idle
    nudged = models.DateTimeField(null=True)
    gone = models.BooleanField(default=False)  # from the room; if back, they are a newcomer
    won = models.BooleanField(default=False)
    struck = models.BooleanField(default=False, db_default=False)  # joined after a corrected end

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "index", "place"], name="one_player_a_place")
        ]

    def __str__(self) -> str:
        # Translators: Stands wherever a name would, for someone who deleted their data.
        return self.name or gettext("Former player")

    @property
    def colour(self) -> int:
        return self.seat.colour

    @property
    def bot(self) -> str:
        """The strength of the bot that makes this player's moves, if one does."""
        return self.seat.bot or self.stand_in

    def made(self, by: str) -> bool:
        """Tell whether a move was their own. Others' moves say nothing of how they play."""
        return by == (By.BOT if self.seat.bot else By.PERSON)

    # Someone who plays for themselves is a side of one.

    @property
    def members(self) -> tuple["Player", ...]:
        return (self,)

    @property
    def up(self) -> "Player":
        return self

    def member(self, _place: int) -> "Player":
        return self


Side = Player | Team


class HistoryEntry(models.Model):
    """A game in one person's history."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="history", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    # Otherwise they only typed that player's name, and the result is not theirs.
    played = models.BooleanField()
    # Set for a game from before a witness let them in. A veto takes those back, and no others.
    inherited_by = models.ForeignKey(Holder, models.SET_NULL, null=True, related_name="inherited")

    class Meta:
        # This is also the index that a page of history is read from.
        constraints = [models.UniqueConstraint(fields=["person", "game"], name="listed_once")]

    def __str__(self) -> str:
        return f"History entry {self.pk}"


class By(models.TextChoices):
    PERSON = "person"
    BOT = "bot"
    TIMER = "timer"
    HOST = "host"
