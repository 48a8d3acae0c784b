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
# Also one that is spoilt, so that it is refused and not overlooked.
_LIKE_A_SCORE = re.compile(r"\D{0,2}(\d{3,6}|\d{1,3}[.,' ]\d{3})\D{0,8}")

# What headers are called in the site's languages, without accents or spaces.
_WORDS = {
    "date": "date day when played datum tag jour fecha dia",
    "player": "player name who spieler spielerin joueur joueuse nom jugador jugadora nombre",
    "score": "score points pts finalscore punkte punktzahl ergebnis puntos puntuacion resultado",
    "game": "game gameno gamenumber match no nr # id spiel partie partida n° time uhrzeit zeit "
    "heure hora table tisch mesa round runde manche ronda",
    "winner": "winner won gewinner sieger gagnant vainqueur ganador ganadora",
    "total": "total totals grandtotal subtotal sum summe zwischensumme gesamt somme totaux suma "
    "totales average mean avg schnitt durchschnitt moyenne media promedio wins siege victoires "
    "victorias",
    "words": "note notes comment comments location where notiz bemerkung ort remarque lieu nota "
    "notas lugar",
    "other": "place rank games year rounds turns farkles margin diff difference lead target goal "
    "duration minutes platz spiele jahr runden ziel abstand differenz dauer rang annee objectif "
    "ecart puesto ano meta objetivo diferencia",
}
MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}


@dataclass(frozen=True)
class Row:
    place: str  # in words, for a refusal
    cells: list[str]
    block: int = 0  # which rises at each empty line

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
    game: list[int]  # which tell a day's games apart
    winner: int | None
    names: int | None  # where there is a line for each score
    scores: list[int]
    whose: dict[int, int]  # where names stand beside scores: for each column of scores, theirs
    unused: list[str]  # headers


def meaning_of(cell: str) -> str:
    return MEANINGS.get(search_key(cell).rstrip("0123456789").strip(".:"), "")


def find_tables(text: str, sheet: int = 0) -> Iterator[Table]:
    """Yield the table under the last heading before the first date, and under each later one."""
    rows = list(_rows(text, sheet))
    if not (found := _dates_and_header(rows)):
        return
    dates, top = found
    tops = [at for at in range(top, len(rows)) if rows[at][dates] == rows[top][dates]]
    tops = tops if rows[top][dates] else [top]
    for start, end in pairwise([*tops, len(rows)]):
        yield _table(rows[start], rows[start + 1 : end], dates)


def _table(header: Row, body: list[Row], dates: int) -> Table:
    if "rolls" in map(search_key, header.cells):
        raise Malformed(_("That is a score sheet. Import the game’s record (JSON) instead."))
    meanings = {
        column: _meaning(header[column], [row[column] for row in body])
        for column in range(max(len(row.cells) for row in [header, *body]))
        if column != dates and any(row[column].lower() not in ABSENT for row in body)
    }

    def called(*wanted: str) -> list[int]:
        return [column for one in wanted for column in meanings if meanings[column] == one]

    # A column of numbers with no header, before the dates, only counts the rows.
    numbers = [column for column in called("numbers") if column > dates or header[column]]
    players, labelled = called("player"), called("score", "total")
    names, whose, scores = None, {}, numbers
    if len(players) > 1 and len(players) == len(called("score")):
        scores = called("score")
        whose = dict(zip(scores, players, strict=True))
    elif len(numbers + labelled) == 1 or (players and called("score")):
        names = _first(*players, *(column for column in called("") if header[column]))
        scores = numbers if names is None else (labelled + numbers)[:1]
    winner = _first(*called("winner"))
    used = {names, winner, *called("game"), *scores, *whose.values()}
    unused = [header[column] for column in meanings if column not in used and header[column]]
    return Table(header, body, dates, called("game"), winner, names, scores, whose, unused)


def _meaning(header: str, cells: list[str]) -> str:
    """Say what a column holds. Someone may be called as a header is, such as Dia or Nota."""
    meaning = meaning_of(header)
    if meaning in ("", "date", "words") and any(map(_LIKE_A_SCORE.fullmatch, cells)):
        return "numbers"
    return meaning or ("numbers" if any(map(is_score, cells)) else "")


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
    block = 0
    try:
        for cells in reader:
            tidied = [re.sub(r"^'(?=.)", "", tidy(cell.lstrip("\ufeff"))) for cell in cells]
            block += not any(tidied)
            if any(tidied):
                yield Row(where % {"sheet": sheet, "line": number(reader.line_num)}, tidied, block)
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
