"""Each player's way to the target."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.language.numbers import number
from games.models import Room, Seat, Side
from games.rules.state import State

FEW, CROWD = 3, 7  # players
LONG, LONGER = 7, 12  # letters in a name
POINTS_A_ROUND = 650  # With no target, the lanes are as long as a good game.
BEYOND_THE_LEADER = 1.1  # so that there is room to show someone passing them


@dataclass(frozen=True)
class Lane:
    """One player's row in the race. In the lobby it has no score."""

    seat: Seat  # of a team, that of the member who is up
    seats: list[Seat]
    name: str  # in this game; the seat may since have another
    score: str = ""
    done: str = ""  # the score as a share of the lane
    far: bool = False  # past its middle, so that a note must stand at its start
    change: str = ""  # by the turn just ended
    note: str = ""
    role: str = ""
    to_move: bool = False
    vacated: bool = False  # Its player has left the room, and may be back in another lane.


@dataclass(frozen=True)
class Race:
    lanes: list[Lane]
    stage: str = ""
    last_round: bool = False
    target: str = ""
    finish: str = ""  # the target as a share of the lanes

    @property
    def size(self) -> str:
        return "few" if len(self.lanes) <= FEW else "crowd" if len(self.lanes) >= CROWD else ""

    @property
    def names(self) -> list[str]:
        return [lane.name for lane in self.lanes]

    @property
    def name_width(self) -> str:
        """The class that gives the names as much of the row as they need."""
        longest = max(map(len, self.names), default=0)
        return "longest-names" if longest > LONGER else "long-names" if longest > LONG else ""


def present_lineup(room: Room) -> Race:
    return Race(
        [
            Lane(team[0], team, _together(team), note=_note_in_lobby(room, team))
            for team in room.next_teams
        ]
    )


def present_race(state: State, players: Sequence[Side], stand_ins: Collection[int]) -> Race:
    """Present the lanes in order of play or, once the game is over, from the winner down."""
    rules, length, changes = state.rules, lane_length(state), _changes(state)
    lanes = [
        Lane(
            player.seat,
            [member.seat for member in player.members],
            _together(player.members),
            score=number(stands.score),
            done=share(stands.score, length),
            far=stands.score > length / 2,
            change=changes.get(player.index, ""),
            note=_note(state, player, stand_ins),
            role="out" if stands.out else "winner" if player.index == victor(state) else "",
            to_move=player.index == state.to_move,
            vacated=player.gone,
        )
        for player, stands in zip(players, state.players, strict=True)
    ]
    if state.over:
        lanes = [lanes[index] for index in standings(state)]
    has_target = rules.finish != "rounds"
    return Race(
        lanes,
        _stage(state),
        last_round=bool(state.last_round) and not state.over,
        target=number(rules.target) if has_target else "",
        finish=share(rules.target, length) if has_target else "",
    )


def victor(state: State) -> int | None:
    """Return the winner, if there was anyone to beat."""
    return state.winner if len(state.players) > 1 else None


def nobody_has_scored(state: State) -> bool:
    return not any(player.score or player.reached for player in state.players)


def standings(state: State) -> list[int]:
    """Rank the players: the winner, then those still in by score, then those who are out."""

    def place(index: int) -> tuple[bool, bool, int, int]:
        player = state.players[index]
        return index != state.winner, player.out, -player.score, player.reached

    return sorted(range(len(state.players)), key=place)


def lane_length(state: State) -> float:
    rules, best = state.rules, max(player.score for player in state.players)
    if rules.finish == "rounds":
        return max(POINTS_A_ROUND * rules.rounds, best * BEYOND_THE_LEADER)
    return (
        rules.target
        if best <= rules.target and not state.last_round
        else max(rules.target, best * BEYOND_THE_LEADER)
    )


def share(points: int, length: float) -> str:
    return f"{min(points / length, 1):.1%}"


def _together(members: Sequence[object]) -> str:
    return " & ".join(map(str, members))


def _stage(state: State) -> str:
    if state.over:
        return _("Final scores")
    if state.last_round:
        return _("Last round")
    if state.round:
        return _("Round %(round)d of %(all)d") % {"round": state.round, "all": state.rules.rounds}
    return ""


def _changes(state: State) -> dict[int, str]:
    if state.over or state.turn.dice or not (last := state.last):
        return {}
    changes = {last.player: last.points} | {
        one.player: one.after - one.before for one in last.bumps
    }
    return {who: "+" * (points > 0) + number(points) for who, points in changes.items() if points}


def _note_in_lobby(room: Room, team: list[Seat]) -> str:
    if start := max(map(room.start_of, team)):
        # Translators: A head start. Beside a name in the race: about 12 letters.
        return _("starts on %(points)s") % {"points": number(start)}
    return _("bot") if all(seat.bot for seat in team) else ""


def _note(state: State, player: Side, stand_ins: Collection[int]) -> str:
    stands = state.players[player.index]
    if stands.out:
        # Translators: Out of the game, for any gender. Beside a name in the race: about 12 letters.
        return _("out")
    if player.index == victor(state):
        # Translators: For any gender. Beside a name in the race: about 12 letters.
        return _("winner")
    if player.index in stand_ins and not state.over:
        # Translators: A bot stands in for them. Beside a name in the race: about 12 letters.
        return _("bot plays")
    if stands.farkles and not state.over:
        # Translators: In a row. Beside a name in the race: about 12 letters.
        return _("farkles: %(count)d") % {"count": stands.farkles}
    if stands.score and not stands.reached and (state.turns or not state.over):
        # Translators: Beside a name in the race: about 12 letters.
        return _("head start")
    return _("bot") if all(member.seat.bot for member in player.members) else ""
