"""Reading results from a spreadsheet, with a column for each player or a line for each score."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, tzinfo

from django.utils.translation import gettext as _

from games.book.imports.cells import ABSENT, is_day_first, is_score, read_date, read_score
from games.book.imports.files import NEXT_SHEET
from games.book.imports.found import Found, Reading, Results, check_name, require_few
from games.book.imports.tables import Row, Table, find_table, meaning_of
from games.names import name_key
from games.rules.state import MOST_PLAYERS
from games.web.refusals import Malformed

YES = {"x", "1", "yes", "y", "true", "won", "ja", "oui", "sí", "si", "✓", "*"}  # marks a winner


def read_results(text: str, order: str, zone: tzinfo) -> Reading:
    """Read every sheet. `order` is the answer, if any, to whether the "day" or "month" is first."""
    sheets, reading, results = text.split(NEXT_SHEET), Reading(), Results(zone)
    tables = []
    for number, sheet in enumerate(sheets, 1):
        if table := find_table(sheet, number * (len(sheets) > 1)):
            require_few(len(table.rows) // (1 if table.names is None else MOST_PLAYERS) // 2)
            tables.append(table)
        elif sheet.strip() and len(sheets) > 1:
            reading.notes.append(_("Sheet %(sheet)s has no results.") % {"sheet": number})
    day_first = is_day_first((row[one.dates] for one in tables for row in one.rows), order)
    for table in tables:
        dated = list(_dated_rows(table, day_first, reading.notes))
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


def _dated_rows(table: Table, day_first: bool, notes: list[str]) -> Iterator[tuple[date, Row]]:
    """Yield each row of scores with its day. One without a date has that of the row above."""
    day, sums, count = None, Counter[int](), 0
    for row in table.rows:
        cells = {at: row[at] for at in table.scores if row[at].lower() not in ABSENT}
        if not cells and not row[table.names]:
            continue
        labels = {meaning_of(row[at]) for at in (0, table.dates, table.names)}
        scores = {at: read_score(cell) for at, cell in cells.items() if is_score(cell)}
        adds_up = not row[table.dates] and not row[table.names] and count > 1 and scores == +sums
        if labels & {"total", "other"} or adds_up:
            notes.append(f"{row.place} {_('This sums the others up, and is left out.')}")
            continue
        with row.named():
            if row[table.dates] or not day:
                day = read_date(row[table.dates], day_first=day_first, serial=True)
            if not day:
                text = _("“%(text).40s” is not a date with a day, a month and a year.")
                raise Malformed(text % {"text": row[table.dates]})
        sums.update(scores)
        count += 1
        yield day, row


def _a_column_each(table: Table, dated: list[tuple[date, Row]], made: Results) -> Iterator[Found]:
    for day, row in dated:
        with row.named():
            played = (at for at in table.scores if row[at].lower() not in ABSENT)
            scores = [(table.header[at], read_score(row[at])) for at in played]
            yield made.make(day, scores, row[table.winner])


def _a_line_each(table: Table, dated: list[tuple[date, Row]], made: Results) -> Iterator[Found]:
    days: dict[tuple[date, str], list[Row]] = defaultdict(list)
    for day, row in dated:
        with row.named():
            check_name(row[table.names])
            if row[table.scores[0]].lower() not in ABSENT:
                read_score(row[table.scores[0]])
                days[day, row[table.game]].append(row)
    for (day, _number), rows in days.items():
        for game in _games_among(rows, [name_key(row[table.names]) for row in rows]):
            scores = [(row[table.names], read_score(row[table.scores[0]])) for row in game]
            marked = (row[table.names] for row in game if row[table.winner].lower() in YES)
            named = (row[table.names] for row in game if row[table.winner] == row[table.names])
            with game[0].named():
                yield made.make(day, scores, next(marked, "") or next(named, ""))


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
