"""Luck and skill: what took each player from their first chance of winning to their last."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.common.numbers import decimal
from games.history.presenters.commentary import fine_percent
from games.history.selectors.reviews import own_decisions
from games.history.selectors.timeline import Timeline
from games.models import Player
from games.strategy.review import Review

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


def present_ledgers(timeline: Timeline, review: Review) -> list[Ledger]:
    """One for each of the lineup, with all their bars to one scale."""
    gains = {player: _gains(timeline, review, player) for player in timeline.game.lineup}
    longest = max(abs(gain) for own in gains.values() for _label, gain in own) or 1
    return [_ledger(timeline, review, player, own, longest) for player, own in gains.items()]


def _gains(timeline: Timeline, review: Review, player: Player) -> Gains:
    """What moved a player's chance. The parts add up to the whole change."""
    played = review.players[player.index]
    skill = -sum(one.loss for one in own_decisions(review, timeline.moves, player).values())
    events = _("Skips, comings and goings")
    if timeline.state.last_round == "close":
        events = _("Stopping early, skips, comings and goings")
    rest = [
        (_("Others’ errors"), played.others),
        (_("Played for them"), played.skill - skill),
        (events, played.events + played.entered),
    ]
    shown = [(label, gain) for label, gain in rest if abs(gain) > 1e-9]
    if review.basis != "solo":
        return [(_("Luck"), played.luck), (_("Skill"), skill), *shown]
    # The figures are turns, where more is worse, so each label says which way it went.
    luck = _("Saved by luck") if played.luck > 0 else _("Lost to luck")
    return [(luck, played.luck), (_("Lost to choices"), skill), *shown]


def _ledger(
    timeline: Timeline, review: Review, player: Player, gains: Gains, longest: float
) -> Ledger:
    """In tenths of a percent or, alone, of a turn, where a gain makes the figure fall."""
    solo = review.basis == "solo"
    first = (review.turns or 0) if solo else review.chances[player.index]
    scale = -10 if solo else 1000
    start = round(abs(scale) * first)
    end = round(abs(scale) * first + scale * review.players[player.index].change)
    parts = [round(scale * gain) for _label, gain in gains]
    parts[0] += end - start - sum(parts)  # Luck takes the rounding, so that the page adds up.
    start_label, end_label = _labels(solo=solo, won=timeline.state.winner is not None)
    return Ledger(
        start_label=start_label,
        start=decimal(start / 10) if solo else fine_percent(start / 1000),
        parts=[
            Part(label, _signed(tenths), _bar(gain / longest, solo=solo))
            for (label, gain), tenths in zip(gains, parts, strict=True)
        ],
        end_label=end_label,
        end=decimal(end / 10) if solo else fine_percent(end / 1000),
    )


def _labels(*, solo: bool, won: bool) -> tuple[str, str]:
    if not solo:
        return _("Chance at the start"), _("Chance at the end")
    return _("Turns expected"), _("Turns taken") if won else _("Turns expected, had it gone on")


def _signed(tenths: int) -> str:
    return ("+" if tenths > 0 else "−" if tenths else "") + decimal(abs(tenths) / 10)


def _bar(share: float, *, solo: bool) -> Bar:
    """From the middle, to the side of its figure's sign."""
    return Bar(
        x=f"{50 + 50 * min(-share if solo else share, 0):.1f}%",
        width=f"{50 * abs(share):.1f}%",
        side="gain" if share > 0 else "loss",
    )
