"""The daily challenge's page: a result, the company's table, a streak and a calendar."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from itertools import count

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.access.roles import Who
from games.history.cache import cached_for_game
from games.history.selectors.reviews import accuracy
from games.language.dates import day_in_words
from games.language.numbers import number, percent
from games.learn.daily.selectors import Entry, attempts_of, company_of, counts, days_done
from games.models import Game
from games.rules.moves import read_move
from games.rules.ruleset import Ruleset
from games.strategy.par import par
from games.strategy.review import review
from games.table import odds

A_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Today:
    attempt: Game | None
    streak: int

    @property
    def in_a_row(self) -> str:
        return _in_a_row(self.streak) if self.streak else ""


@dataclass(frozen=True)
class Result:
    mine: Entry
    par: int
    against_par: str
    late: bool
    table: list[Entry]  # best first; empty if nobody else is in it
    to_share: str

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.table]


@dataclass(frozen=True)
class Square:
    day: date
    in_month: bool
    mark: str  # "done", "begun" (or finished late), or nothing


@dataclass(frozen=True)
class Month:
    first: date
    weeks: list[list[Square]]
    earlier: date | None  # the nearest attempts in other months
    later: date | None


def present_today(who: Who, today: date) -> Today:
    return Today(attempts_of(who).filter(day=today).first(), streak(days_done(who), today))


def streak(done: set[date], day: date) -> int:
    """Days in a row up to this one, which breaks nothing while it is still to be played."""
    last = day if day in done else day - A_DAY
    return next(length for length in count() if last - length * A_DAY not in done)


def present_result(game: Game, who: int, days_in_a_row: int, link: str) -> Result:
    assert game.day
    mine = Entry(
        pgettext("the reader's row in a table of scores", "You"),
        game,
        cached_for_game(_accuracy, game),
    )
    target, late = _par(game.ruleset, game.seed), not counts(game.day, game.finished)
    others = company_of(who, game.day)
    ranked = sorted(others if late else [mine, *others], key=lambda entry: -entry.score)
    against_par = _against_par(mine.score - target)
    lines = [
        # Translators: "game" is its name, 10,000.
        _("%(game)s daily challenge, %(day)s")
        % {"game": number(10000), "day": day_in_words(game.day)},
        f"{number(mine.score)} · {against_par}",
    ]
    if mine.accuracy is not None:
        lines.append(_("Accuracy: %(share)s") % {"share": percent(mine.accuracy)})
    if days_in_a_row > 1 and not late:
        lines.append(_in_a_row(days_in_a_row))
    shared = "\n".join([*lines, link])
    return Result(mine, target, against_par, late, ranked if others else [], shared)


def present_month(who: Who, day: date) -> Month:
    ends = attempts_of(who).values_list("day", "finished")
    marks = {one: "done" if counts(one, end) else "begun" for one, end in ends if one}
    first = day.replace(day=1)
    weeks = [
        [Square(one, one.month == day.month, marks.get(one, "")) for one in week]
        for week in Calendar().monthdatescalendar(day.year, day.month)
    ]
    return Month(
        first,
        weeks,
        earlier=max((one for one in marks if one < first), default=None),
        later=min((one for one in marks if one.replace(day=1) > first), default=None),
    )


def _in_a_row(days: int) -> str:
    text = ngettext("%(count)s day in a row", "%(count)s days in a row", days)
    return text % {"count": number(days)}


def _against_par(more: int) -> str:
    if not more:
        # Translators: Stands by itself after a score. Par is what perfect play scores, so above
        # par is good, unlike in golf.
        return _("level with par")
    text = _("%(points)s above par") if more > 0 else _("%(points)s below par")
    return text % {"points": number(abs(more))}


def _accuracy(game: Game) -> float | None:
    """Ten rounds are judged in a moment, so the result need not wait in the reviews' queue."""
    moves, table = game.record, odds.library().solve(game.ruleset)
    reviewed = review(game.ruleset, 1, [read_move(move.data) for move in moves], table)
    return accuracy(reviewed, moves, game.lineup[0])


@lru_cache(maxsize=512)
def _par(rules: Ruleset, seed: str) -> int:
    return par(rules, seed, odds.library().solve(rules))
