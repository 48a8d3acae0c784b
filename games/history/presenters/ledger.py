"""Luck and skill: what took each player from their first chance of winning to their last."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.history.selectors.reviews import own_decisions
from games.language.numbers import decimal, fine_percent, number
from games.models import Player
from games.strategy.advice import Basis
from games.strategy.review import Review
from games.table.timeline import Timeline

Gains = list[tuple[str, float]]


@dataclass(frozen=True)
class Bar:
    x: str
    width: str
    side: str


@dataclass(frozen=True)
class Part:
    label: str
    figure: str
    bar: Bar


@dataclass(frozen=True)
class Ledger:
    start_label: str
    start: str
    parts: list[Part]
    end_label: str
    end: str


@dataclass(frozen=True)
class _Unit:
    scale: int  # from a review's gain to whole units, which add up as they are shown
    whole: Callable[[int], str]
    part: Callable[[int], str]


def _tenths(tenths: int) -> str:
    return decimal(tenths / 10)


_CHANCE = _Unit(1000, lambda tenths: fine_percent(tenths / 1000), _tenths)
_UNITS = {
    "exact": _CHANCE,
    "estimate": _CHANCE,
    "solo": _Unit(-10, _tenths, _tenths),
    "total": _Unit(1, number, number),
}


def present_ledgers(timeline: Timeline, review: Review) -> dict[Player, Ledger]:
    """Make each player's account of luck and skill, with all the bars to one scale."""
    gains = {player: _gains(timeline, review, player) for player in timeline.game.lineup}
    longest = max(abs(gain) for own in gains.values() for _label, gain in own) or 1
    return {one: _ledger(timeline, review, one, own, longest) for one, own in gains.items()}


def _gains(timeline: Timeline, review: Review, player: Player) -> Gains:
    """List what moved a player's chance. The parts add up to the whole change."""
    played = review.players[player.index]
    skills = {
        member: -sum(one.loss for one in own_decisions(review, timeline.moves, member).values())
        for member in timeline.players[player.index].members
    }
    skill, of_the_side = skills[player], sum(skills.values())
    # Translators: Skipped turns, and players who joined or left.
    events = _("Skips, comings and goings")
    if timeline.state.last_round == "close":
        events = _("Stopping early, skips, comings and goings")
    rest = [
        (_("Teammates’ choices"), of_the_side - skill),
        (_("Others’ errors"), played.others),
        # Translators: Moves that a bot, the timer or the host made for this one player.
        (_("Played for them"), played.skill - of_the_side),
        (events, played.events + played.entered),
    ]
    shown = [(label, gain) for label, gain in rest if abs(gain) > 1e-9]
    if review.basis != "solo":
        return [(_("Luck"), played.luck), (_("Skill"), skill), *shown]
    # The figures are turns, where more is worse, so each label says which way it went.
    # Translators: Turns saved or lost, in a game alone.
    luck = _("Saved by luck") if played.luck > 0 else _("Lost to luck")
    return [(luck, played.luck), (_("Lost to choices"), skill), *shown]


def _ledger(
    timeline: Timeline, review: Review, player: Player, gains: Gains, longest: float
) -> Ledger:
    """Word one player's gains in the basis's unit. A gain makes a figure of turns fall."""
    unit, solo = _UNITS[review.basis], review.basis == "solo"
    first = review.chances[player.index] if review.chances else review.turns or review.total or 0
    start = round(abs(unit.scale) * first)
    end = round(abs(unit.scale) * first + unit.scale * review.players[player.index].change)
    parts = [round(unit.scale * gain) for _label, gain in gains]
    parts[0] += end - start - sum(parts)  # Luck takes the rounding, so that the page adds up.
    start_label, end_label = _labels(review.basis, won=timeline.state.winner is not None)
    return Ledger(
        start_label=start_label,
        start=unit.whole(start),
        parts=[
            Part(label, _sign(part) + unit.part(abs(part)), _bar(gain / longest, solo=solo))
            for (label, gain), part in zip(gains, parts, strict=True)
        ],
        end_label=end_label,
        end=unit.whole(end),
    )


def _labels(basis: Basis, *, won: bool) -> tuple[str, str]:
    if basis == "solo":
        return _("Turns expected"), _("Turns taken") if won else _("Turns expected, had it gone on")
    if basis == "total":
        return _("Score expected"), _("Final score") if won else _("Score expected at the end")
    return _("Chance at the start"), _("Chance at the end")


def _sign(part: int) -> str:
    return "+" if part > 0 else "−" if part else ""


def _bar(share: float, *, solo: bool) -> Bar:
    """Place a bar that runs from the middle to the side of its figure's sign."""
    return Bar(
        x=f"{50 + 50 * min(-share if solo else share, 0):.1f}%",
        width=f"{50 * abs(share):.1f}%",
        side="gain" if share > 0 else "loss",
    )
