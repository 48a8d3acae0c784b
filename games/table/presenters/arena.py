"""The felt as everyone sees it, for any state of a game: live, or in a replay."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.utils.translation import gettext as _

from games.models import Game, Room, Side
from games.rules.choices import choices
from games.rules.state import State
from games.table.presenters.ending import how_it_ended
from games.table.presenters.moments import LastTurn, mishap_of, moment_of, present_last_turn
from games.table.presenters.pad import as_scored
from games.table.presenters.picks import Pick, present_picks
from games.table.presenters.race import Race, present_lineup, present_race, victor
from games.table.presenters.tray import Tray, key_of, present_tray
from games.table.presenters.words import recent_in_words, starring
from games.table.recent import Recent


@dataclass(frozen=True)
class Arena:
    race: Race
    mood: str  # for the look and the sound
    headline: str
    tray: Tray
    turns: int = 0
    real_dice: bool = False
    mover: Side | None = None
    colour: int = 0  # of the mover's side
    picks: Mapping[str, Pick] = field(default_factory=dict)
    roll_off: Sequence[tuple[Side, int]] = ()  # its deciding round
    last: LastTurn | None = None
    mishap: str = ""
    winner: Side | None = None
    how_it_ended: str = ""
    log: Sequence[tuple[Side, str]] = ()  # the last turns, latest first
    differences: Sequence[str] = ()  # from Classic, while someone has yet to hear of them
    log_times: Sequence[datetime] = ()  # in an unhurried game

    @property
    def pick(self) -> Pick:
        """The words for the dice that are picked as the roll lands."""
        return self.picks.get("", Pick()) | self.picks.get(key_of(self.tray.picked), Pick())


@dataclass(frozen=True)
class Draft:
    """What a refused move held, to be shown again on a page without scripts."""

    keep: Sequence[int] = ()
    points: str = ""
    sure: str = ""


@dataclass(frozen=True)
class Viewpoint:
    """What differs by viewer. A push has none, and the page's script puts its own in."""

    yours: Collection[int] = ()  # seats
    your_turn: bool = False
    facts: Collection[str] = ()  # of presence
    notes: Mapping[str, str] = field(default_factory=dict)
    draft: Draft = Draft()


NOBODYS = Viewpoint()


def present_lobby(room: Room) -> Arena:
    tray = Tray(resting=room.ruleset.dice)
    return Arena(present_lineup(room), "lobby", _("Waiting to start"), tray)


def present_arena(
    game: Game,
    state: State,
    recent: Recent,
    *,
    stand_ins: Collection[int] = (),
    times: Sequence[str] = (),
    live: bool = False,
) -> Arena:
    """Present the felt. A bot plays for the `stand_ins`, and `recent` ended at the `times`."""
    players, options = game.sides[: len(state.players)], choices(state)
    mover = None if state.to_move is None else players[state.to_move]
    # Only of the present is it known which member of a team is up.
    up = game.mover if live else None
    acting = starring(players, up) if up else players
    log = [
        (players[turn.player], recent_in_words(players, turn, state.rules.dice))
        for turn in reversed(recent)
    ]
    tray = present_tray(state, acting, options)
    told = replace(state, rules=as_scored(state.rules)) if game.real_dice else state
    begun = state.last or state.turn.dice or not game.roll_off
    return Arena(
        present_race(state, players, stand_ins),
        *moment_of(state, acting, options),
        replace(tray, resting=0) if game.real_dice else tray,
        turns=state.turns,
        real_dice=game.real_dice,
        mover=up or mover,
        colour=mover.colour if mover else 0,
        picks={} if state.over else present_picks(told, options, recent),
        roll_off=[] if begun else [(players[who], face) for who, face in sorted(game.roll_off[-1])],
        last=present_last_turn(state, players, log[0][1] if log else ""),
        mishap=mishap_of(state),
        winner=None if (winner := victor(state)) is None else players[winner],
        how_it_ended=how_it_ended(state, players) if state.over and game.has_moves else "",
        log=log,
        log_times=[datetime.fromisoformat(at) for at in reversed(times)],
    )
