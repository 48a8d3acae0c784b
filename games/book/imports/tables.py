"""Finding the table in a spreadsheet: its header, its rows, and what each column holds."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from games.book.imports.cells import ABSENT, is_score, read_date
from games.language.numbers import number
from games.names import search_key, tidy
from games.web.refusals import Malformed

SAMPLE = 200  # rows, by which the separator and the column of dates are found

# What headers are called in the site's languages, without accents or spaces.
_WORDS = {
    "date": "date day when played datum tag jour fecha dia",
    "player": "player name who spieler spielerin joueur joueuse nom jugador jugadora nombre",
    "score": "score points pts finalscore punkte punktzahl ergebnis puntos puntuacion resultado",
    "game": "game gameno gamenumber match no nr # id spiel partie partida n°",
    "winner": "winner won gewinner sieger gagnant vainqueur ganador ganadora",
    "total": "total totals grandtotal sum summe gesamt somme totaux suma totales",
    "other": "note notes comment comments place rank average mean wins games year rounds notiz "
    "bemerkung ort platz schnitt durchschnitt siege spiele jahr remarque lieu rang moyenne "
    "victoires annee nota notas lugar puesto media promedio victorias ano",
}
MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}


@dataclass(frozen=True)
class Row:
    place: str  # in words, for a refusal
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @contextmanager
    def named(self) -> Iterator[None]:
        """Say in any refusal which row it is about."""
        try:
            yield
        except Malformed as refusal:
            raise Malformed(f"{self.place} {refusal}") from None


@dataclass(frozen=True)
class Table:
    header: Row
    rows: list[Row]
    dates: int  # Each of these is a column's number.
    game: int | None
    winner: int | None
    names: int | None  # where there is a line for each score
    scores: list[int]
    unused: list[str]  # headers


def meaning_of(cell: str) -> str:
    return MEANINGS.get(search_key(cell).strip(".:"), "")


def find_table(text: str, sheet: int = 0) -> Table | None:
    """Return the table under the last heading before the first date, if there is one."""
    rows = list(_rows(text, sheet))
    if not (found := _dates_and_header(rows)):
        return None
    dates, top = found
    header = rows[top]
    body = [row for row in rows[top + 1 :] if row.cells != header.cells]
    meanings = {
        column: meaning_of(header[column])
        for column in range(max(len(row.cells) for row in [header, *body]))
        if column != dates and any(row[column].lower() not in ABSENT for row in body)
    }

    def called(meaning: str) -> int | None:
        return next((column for column in meanings if meanings[column] == meaning), None)

    if "rolls" in map(search_key, header.cells):
        raise Malformed(_("That is a score sheet. Import the game’s record (JSON) instead."))
    plain = [column for column, meaning in meanings.items() if not meaning]
    numbers = [column for column in plain if any(is_score(row[column]) for row in body)]
    numbers = [column for column in numbers if column > dates or header[column]]  # not an index
    words = [column for column in plain if column not in numbers and header[column]]
    names, score = _first(called("player"), *words), _first(called("score"), called("total"))
    if names is not None and (
        called("score") is not None or len(numbers) + (score is not None) == 1
    ):
        scores = [_first(score, *numbers) or 0]
    else:
        names, scores = None, numbers
    used = {names, called("game"), called("winner"), *scores}
    unused = [header[column] for column in meanings if column not in used and header[column]]
    return Table(header, body, dates, called("game"), called("winner"), names, scores, unused)


def _first(*columns: int | None) -> int | None:
    return next((column for column in columns if column is not None), None)


def _rows(text: str, sheet: int) -> Iterator[Row]:
    """Yield the rows that have anything in them."""
    lines = [line for line in text[: SAMPLE * 200].splitlines() if line.strip()]
    # A comma may stand within a score, so it parts the cells only where nothing else does.
    usual = (mark for mark in "\t;|," if 2 * sum(mark in line for line in lines) >= len(lines))
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=next(usual, ","), skipinitialspace=True
    )
    # Translators: These stand before a sentence that says what is wrong there.
    where = _("Sheet %(sheet)s, line %(line)s:") if sheet else _("Line %(line)s:")
    try:
        for cells in reader:
            if any(
                tidied := [re.sub(r"^'(?=.)", "", tidy(cell.lstrip("\ufeff"))) for cell in cells]
            ):
                yield Row(where % {"sheet": sheet, "line": number(reader.line_num)}, tidied)
    except csv.Error:
        raise Malformed(
            _("That file cannot be read. Save it as CSV or xlsx, and try again.")
        ) from None


def _dates_and_header(rows: list[Row]) -> tuple[int, int] | None:
    """Return the column with the most dates, and the place of the header above them."""
    sample = rows[:SAMPLE]
    for place, row in enumerate(sample):
        for column, cell in enumerate(row.cells):
            is_header = sum(map(bool, row.cells)) > 2 and meaning_of(cell) == "date"
            if is_header and not any(map(read_date, row.cells)):
                return column, place
    dated = Counter(at for row in sample for at, cell in enumerate(row.cells) if read_date(cell))
    for column, _count in dated.most_common(1):
        for place, (above, row) in enumerate(pairwise(sample)):
            is_header = sum(map(bool, above.cells)) > 1 and not read_date(above[column])
            if is_header and read_date(row[column]):
                return column, place
    return None
