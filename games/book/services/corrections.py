"""Correcting a real-dice sheet: one entry changes, and the game is played again from its moves."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import clock
from games.access import book_rights, roles
from games.access.roles import Who
from games.language.numbers import number
from games.models import By, ChatLine, Game, Move, Player, Room, StoredReview, Turn
from games.rules.engine import play
from games.rules.moves import read_move
from games.rules.reasons import IllegalMove
from games.rules.state import State
from games.signals import publish_finish
from games.table.announcements import announce
from games.table.services.changes import AlreadyDone, changing
from games.table.services.lineup import withdraw
from games.table.services.rotation import call_up
from games.table.services.transcript import Written, as_written, transcribe
from games.web.refusals import Malformed, Refused, Unsure, reason


@dataclass(frozen=True)
class Played:
    """How far some moves can be played."""

    state: State
    moves: list[Written]  # those that count, each entry with its box
    after_end: list[Written]
    turns: dict[int, int]  # for each entered turn's number, its place among the moves

    @property
    def entries(self) -> int:
        return len(self.turns)


def correct(*, game: Game, who: Who, turn: int, points: int, was: int | None, sure: bool) -> None:
    """Replace a turn's points. `was` is what the sender saw there, if they say."""
    with changing(game.room_id) as room:
        game = room.game if room.game and room.game == game else Game.objects.get(pk=game.pk)
        book_rights.check_correct(room, game, who)
        struck = [Written(*one) for one in game.struck or ()]
        before = _play(game, as_written(game.record) + struck)
        if turn not in before.turns:
            raise Malformed(_("That sheet has no entered turn with that number."))
        written, place = before.moves + before.after_end, before.turns[turn]
        entry = written[place]
        if (old := entry.data["points"]) == points:
            raise AlreadyDone
        written[place] = entry._replace(data=entry.data | {"points": points})
        after = _play(game, written)
        if not sure:
            changed = _("Someone has just changed that box to %(points)s.") % {
                "points": number(old)
            }
            doubts = [changed * (was not in (None, old)), _consequence(room, game, before, after)]
            if any(doubts):
                raise Unsure(" ".join(filter(None, doubts)), points)
        _rewrite(room, game, after)
        seat, (round_, index) = roles.require_member(room, who), entry.box
        game.corrections.create(move=place + 1, was=old, points=points, seat=seat)
        details = {"round": round_, "was": old, "points": points}
        announce(
            seat,
            ChatLine.Kind.CORRECTED,
            details,
            other=game.sides[index].member(entry.member).seat,
        )


def _play(game: Game, written: list[Written]) -> Played:
    """Play moves until they or the game end. An illegal one is refused, by its player and round."""
    state, moves, turns = game.first_state, list[Written](), dict[int, int]()
    round_, last_mover = 0, len(game.sides)
    for one in written:
        if (mover := state.to_move) is None:
            break
        this_round, is_entry = round_ + (mover <= last_mover), one.data["do"] == "enter"
        try:
            before, state = state, play(state, read_move(one.data))
        except IllegalMove as broken:
            raise Refused(
                _illegal(game.sides[mover].member(one.member), this_round, broken, is_entry)
            ) from broken
        if state.turns > before.turns:
            round_, last_mover = this_round, mover
        if is_entry:
            turns[state.turns] = len(moves)
        moves.append(one._replace(box=(round_, mover)) if is_entry else one)
    return Played(state, moves, written[len(moves) :], turns)


def _illegal(player: Player, round_: int, broken: IllegalMove, is_entry: bool) -> str:
    if is_entry:
        # Translators: "reason" is a whole sentence.
        text = _("Then %(name)s’s entry in round %(round)s would break the rules. %(reason)s")
    else:
        text = _("Then what happened at %(name)s’s turn in round %(round)s could not. %(reason)s")
    return text % {"name": player, "round": number(round_), "reason": reason(broken)}


def _consequence(room: Room, game: Game, before: Played, after: Played) -> str:
    """Say how the result would change, if it would."""
    state = after.state
    if not state.over:
        if not before.state.over:
            return ""
        if _can_go_on(room, game):
            return _("Then the game is not over yet, and goes on.")
        return _("Then nobody had won yet, so the game ends there with no winner.")
    sooner = after.entries < before.entries or not before.state.over
    if state.winner == before.state.winner and not sooner:
        return ""
    if state.winner is None:
        return _("Then the game ends with no winner.")
    if after.entries < before.entries:
        text = _("Then %(name)s wins with %(points)s, and the later entries are struck through.")
    else:
        text = _("Then %(name)s wins with %(points)s.")
    score = number(state.players[state.winner].score)
    return text % {"name": game.sides[state.winner], "points": score}


def _can_go_on(room: Room, game: Game) -> bool:
    return room.game == game and room.kind.reopens


def _rewrite(room: Room, game: Game, played: Played) -> None:
    written = played.moves
    if not played.state.over and not _can_go_on(room, game):
        written = [*written, Written({"do": "end"}, By.HOST, written[-1].at)]
    moves, turns = transcribe(game, written)
    game.moves.all().delete()
    game.turns.all().delete()
    Move.objects.bulk_create(moves)
    Turn.objects.bulk_create(turns)
    StoredReview.objects.filter(game=game).delete()
    state = game.state
    if game.finished and not state.over:
        game.waiting_since = clock.now()
    game.finished = (game.finished or clock.now()) if state.over else None
    game.struck, game.revision = played.after_end or None, game.revision + 1
    game.save()
    for player in game.lineup:
        player.won, player.struck = player.index == state.winner, player.index >= len(state.players)
    Player.objects.bulk_update(game.lineup, ["won", "struck"])
    for side in game.sides:
        own = (turn.player.place + 1 for turn in reversed(turns) if turn.player in side.members)
        call_up(side, next(own, side.up.place))
    if state.over:
        publish_finish()
    for player in game.still_in if not state.over else ():
        if player.gone or player.seat not in room.roster:  # They went home after the result.
            withdraw(game, player, By.PERSON)
