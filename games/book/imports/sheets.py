"""Reading results from a spreadsheet, with a column for each player or a line for each score."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, tzinfo
from itertools import groupby

from django.utils.translation import gettext as _

from games.book.imports.cells import ABSENT, is_score, order_of, read_date, read_score
from games.book.imports.files import NEXT_SHEET
from games.book.imports.found import Found, Reading, Results, check_name, require_few
from games.book.imports.tables import Row, Table, find_tables, meaning_of
from games.names import name_key
from games.rules.state import MOST_PLAYERS
from games.web.refusals import Malformed

YES = {"x", "1", "yes", "y", "true", "won", "ja", "oui", "sí", "si", "✓", "*"}  # marks a winner


class Sums:
    """The columns' scores so far, by which a row of totals or averages is known without a label."""

    def __init__(self) -> None:
        self._total, self._count = Counter[int](), Counter[int]()

    def add(self, cells: dict[int, str]) -> None:
        scores = {at: read_score(cell) for at, cell in cells.items() if is_score(cell)}
        self._total.update(scores)
        self._count.update(scores.keys())

    def give(self, cells: dict[int, str]) -> bool:
        whole = {at: re.sub(r"[.,](\d\d?|\d{4,})$", "", cell) for at, cell in cells.items()}
        if max(self._count.values(), default=0) < 2 or not all(map(is_score, whole.values())):
            return False
        scores = [
            (read_score(cell), self._total[at], self._count[at]) for at, cell in whole.items()
        ]
        return all(score == total for score, total, _count in scores) or all(
            abs(score * count - total) < count for score, total, count in scores
        )


def read_results(text: str, order: str, zone: tzinfo) -> Reading:
    """Read every sheet. `order` is the answer, if any, to what its dates begin with."""
    sheets, reading, results = text.split(NEXT_SHEET), Reading(), Results(zone)
    tables = []
    for number, sheet in enumerate(sheets, 1):
        tables += (found := list(find_tables(sheet, number * (len(sheets) > 1))))
        for table in found:
            require_few(len(table.rows) // (1 if table.names is None else MOST_PLAYERS) // 2)
        if not found and sheet.strip() and len(sheets) > 1:
            reading.notes.append(_("Sheet %(sheet)s has no results.") % {"sheet": number})
    first = order_of((row[one.dates] for one in tables for row in one.rows), order)
    for table in tables:
        dated = list(_dated_rows(table, first, reading.notes))
        read = _a_column_each if table.names is None else _a_line_each
        for game in read(table, dated, results):
            reading.add(game)
        if table.unused:
            text = _("These columns are not used: %(names)s.")
            reading.notes.append(text % {"names": ", ".join(table.unused)})
    if not reading.games:
        raise Malformed(
            _(
                "No results were found. The first row should name the columns, and each row "
                "under it should have a date and scores."
            )
        )
    return reading


def _dated_rows(table: Table, first: str, notes: list[str]) -> Iterator[tuple[date, Row]]:
    """Yield each row of scores with its day. One without a date has that of the row above."""
    day, so_far, since_sums, summed = None, Sums(), Sums(), False
    for row in table.rows:
        cells = {at: row[at] for at in table.scores if row[at].lower() not in ABSENT}
        if not cells and not row[table.names]:
            continue
        labels = {meaning_of(row[at]) for at in (0, table.dates, table.names)}
        unlabelled = not row[table.dates] and not row[table.names]
        if "total" in labels or (unlabelled and (so_far.give(cells) or since_sums.give(cells))):
            summed = True
            notes.append(f"{row.place} {_('This sums the others up, and is left out.')}")
            continue
        with row.named():
            if row[table.dates] or not day:
                day = read_date(row[table.dates], first=first, serial=True)
            if not day:
                text = _("“%(text).40s” is not a date with a day, a month and a year.")
                raise Malformed(text % {"text": row[table.dates]})
        since_sums, summed = Sums() if summed else since_sums, False
        so_far.add(cells)
        since_sums.add(cells)
        yield day, row


def _a_column_each(table: Table, dated: list[tuple[date, Row]], made: Results) -> Iterator[Found]:
    for day, row in dated:
        with row.named():
            played = (at for at in table.scores if row[at].lower() not in ABSENT)
            scores = [
                (row[table.whose[at]] if table.whose else table.header[at], read_score(row[at]))
                for at in played
            ]
            yield made.make(day, scores, row[table.winner])


def _a_line_each(table: Table, dated: list[tuple[date, Row]], made: Results) -> Iterator[Found]:
    days: dict[tuple[object, ...], list[Row]] = defaultdict(list)
    # Empty lines part games only if that is all that they do.
    blocks = [
        [day for day, _row in rows] for _block, rows in groupby(dated, lambda one: one[1].block)
    ]
    parted = all(len(block) > 1 and len(set(block)) == 1 for block in blocks)
    dates = {row.place: day for day, row in dated}
    for day, row in dated:
        with row.named():
            check_name(row[table.names])
            if row[table.scores[0]].lower() not in ABSENT:
                read_score(row[table.scores[0]])
                days[day, row.block * parted, *(row[at] for at in table.game)].append(row)
    for rows in days.values():
        for game in _games_among(rows, [name_key(row[table.names]) for row in rows]):
            scores = [(row[table.names], read_score(row[table.scores[0]])) for row in game]
            marked = (row[table.names] for row in game if row[table.winner].lower() in YES)
            named = (row[table.names] for row in game if row[table.winner] == row[table.names])
            with game[0].named():
                yield made.make(dates[game[0].place], scores, next(marked, "") or next(named, ""))


def _games_among(rows: list[Row], names: list[str]) -> list[list[Row]]:
    """Part one day's lines into games: the same people play each, or the same one begins each."""
    games: list[list[Row]] = []
    seen, same_people = Counter[str](), len(set(Counter(names).values())) == 1
    last_in: dict[str, int] = {}
    for row, name in zip(rows, names, strict=True):
        seen[name] += 1
        number = seen[name if same_people else names[0]]
        if last_in.get(name) == number:
            with row.named():
                raise Malformed(
                    _("It is not clear which of that day’s games this is. Add a column “Game”.")
                )
        last_in[name] = number
        games += [[] for _new in range(number - len(games))]
        games[number - 1].append(row)
    return games
