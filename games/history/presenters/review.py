"""The story of a game, and how each player played it."""

from collections import Counter
from collections.abc import Iterator

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.numbers import decimal, percent
from games.common.text import sentence
from games.history.presenters.commentary import GRADE_NAMES, fine_percent, move_in_words, verdict
from games.history.selectors.reviews import accuracy, own_decisions
from games.history.selectors.timeline import Timeline
from games.history.selectors.turns import Tally, played_turns, tallies
from games.models import Player
from games.strategy.review import COSTLIEST, Decision, Review
from games.strategy.story import TurningPoint, tell
from games.table.presenters.table import View


def present_story(timeline: Timeline, review: Review | None) -> list[View]:
    """Only the turning point has to wait for the solver."""
    story = review.story if review else tell(timeline.steps, ())
    moments = [
        (_("Turning point"), story.turning_point),
        (_("Biggest turn"), story.biggest_turn),
        (_("Costliest farkle"), story.costliest_farkle),
    ]
    told = []
    for title, moment in moments:
        if moment:
            step = timeline.step(moment.move)
            text = move_in_words(timeline, step)
            if review and isinstance(moment, TurningPoint):
                text = SafeString(f"{text} {_swing(timeline, review, moment)}")
            colour = timeline.seats[moment.player].colour
            told.append({"title": title, "text": text, "move": moment.move, "colour": colour})
    return told


def present_players(timeline: Timeline, review: Review | None, order: list[int]) -> list[View]:
    game = timeline.game
    tally = tallies(played_turns().filter(game=game), "player")
    players = [game.lineup[index] for index in order]
    cards = [{"seat": player.seat, "tally": tally.get(player.pk, Tally())} for player in players]
    if not review or game.real_dice:
        return cards
    ledgers = [_ledger(timeline, review, player) for player in players]
    longest = max(abs(gain) for ledger in ledgers for _label, gain in ledger) or 1
    return [
        card | _choices(timeline, review, player) | _account(review, player, ledger, longest)
        for card, player, ledger in zip(cards, players, ledgers, strict=True)
    ]


def present_decision(decision: Decision, review: Review) -> View:
    return {
        "grade": decision.grade,
        "grade_name": GRADE_NAMES[decision.grade],
        "verdict": "" if decision.grade == "best" else verdict(decision, review.basis),
    }


def _swing(timeline: Timeline, review: Review, point: TurningPoint) -> str:
    if review.basis == "solo":
        return sentence(_("That saved %(turns)s turns."), turns=decimal(point.gain))
    after = review.moves[point.move - 1].chances[point.player]
    before = review.moves[point.move - 2] if point.move > 1 else review
    if review.basis == "estimate":
        text = _("%(name)s’s estimated chance went from %(before)s to %(after)s.")
    else:
        text = _("%(name)s’s chance went from %(before)s to %(after)s.")
    seat = timeline.seats[point.player]
    return sentence(text, seat, before=percent(before.chances[point.player]), after=percent(after))


def _choices(timeline: Timeline, review: Review, player: Player) -> View:
    made = own_decisions(review, timeline.moves, player)
    errors = [number for number, decision in made.items() if decision.grade != "best"]
    costliest = sorted(errors, key=lambda number: -made[number].loss)[:COSTLIEST]
    share = accuracy(review, timeline.moves, player)
    return {
        "accuracy": "" if share is None else percent(share),
        "grades": list(_grades(Counter(decision.grade for decision in made.values()))),
        "costliest": [
            present_decision(made[number], review)
            | {"move": number, "dice": timeline.step(number).before.turn.dice}
            for number in costliest
        ],
    }


def _grades(counts: Counter[str]) -> Iterator[tuple[str, str]]:
    texts = {
        "best": ngettext("%d best", "%d best", counts["best"]),
        "good": ngettext("%d good", "%d good", counts["good"]),
        "inaccuracy": ngettext("%d inaccuracy", "%d inaccuracies", counts["inaccuracy"]),
        "mistake": ngettext("%d mistake", "%d mistakes", counts["mistake"]),
        "blunder": ngettext("%d blunder", "%d blunders", counts["blunder"]),
    }
    return ((grade, text % counts[grade]) for grade, text in texts.items() if counts[grade])


def _ledger(timeline: Timeline, review: Review, player: Player) -> list[tuple[str, float]]:
    """What moved a player's chance. The parts add up to the whole change."""
    played = review.players[player.index]
    skill = -sum(one.loss for one in own_decisions(review, timeline.moves, player).values())
    rest = [
        (_("Others’ errors"), played.others),
        (_("Played for them"), played.skill - skill),
        (_("Skips, comings and goings"), played.events + played.entered),
    ]
    shown = [(label, gain) for label, gain in rest if abs(gain) > 1e-9]
    return [(_("Luck"), played.luck), (_("Skill"), skill), *shown]


def _account(
    review: Review, player: Player, ledger: list[tuple[str, float]], longest: float
) -> View:
    """In tenths of a percent or, alone, of a turn, where a gain makes the figure fall."""
    solo = review.basis == "solo"
    first = (review.turns or 0) if solo else review.chances[player.index]
    scale = -10 if solo else 1000
    start = round(abs(scale) * first)
    end = round(abs(scale) * first + scale * review.players[player.index].change)
    parts = [round(scale * gain) for _label, gain in ledger]
    parts[0] += end - start - sum(parts)  # Luck takes the rounding, so that the page adds up.
    return {
        "start": decimal(start / 10) if solo else fine_percent(start / 1000),
        "end": decimal(end / 10) if solo else fine_percent(end / 1000),
        "ledger": [
            {"label": label, "figure": _signed(tenths), **_bar(gain / longest, solo=solo)}
            for (label, gain), tenths in zip(ledger, parts, strict=True)
        ],
    }


def _signed(tenths: int) -> str:
    return ("+" if tenths > 0 else "−" if tenths else "") + decimal(abs(tenths) / 10)


def _bar(share: float, *, solo: bool) -> View:
    """From the middle, to the side of its figure's sign."""
    return {
        "x": f"{50 + 50 * min(-share if solo else share, 0):.1f}%",
        "width": f"{50 * abs(share):.1f}%",
        "side": "gain" if share > 0 else "loss",
    }
