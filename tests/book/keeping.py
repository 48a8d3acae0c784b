"""What a family's scorekeeper does with the book."""

import io
from datetime import UTC
from pathlib import Path

from openpyxl import Workbook

from games.book.periods import Period
from games.book.selectors.games import past_games
from games.book.selectors.standings import records, standings_in
from tests.support import start

CASES = Path(__file__).with_name("cases")
JSON = {"Accept": "application/json"}


def standings(visitor, period="all"):
    """Each name's games, wins and points."""
    found = visitor.client.get(f"{visitor.url}standings.json", {"period": period}).json()
    return {row["name"]: (row["games"], row["wins"], row["points"]) for row in found}


def records_of(room):
    games = past_games(room, Period("all", UTC))
    return records(standings_in(room, games), games)


def upload(visitor, content, headers=None, **fields):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return visitor.client.post(f"{visitor.url}import/", {"file": file, **fields}, headers=headers)


def bring_in(visitor, content, **fields):
    reply = upload(visitor, content, sure="on", **fields)
    assert reply.status_code == 302, reply.context["error"]


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def keep_score(script, host, *entries):
    """Start a real-dice game with the first seat, enter these turns, and return its path."""
    start(script, host, len(host.state()["seats"]))
    for points in entries:
        host.move("enter", points=points, sure=points)
    return host.state()["game"]


def correct(visitor, path, turn, points, **fields):
    return visitor.client.post(f"{path}correct/", {"turn": turn, "points": points, **fields})


def record_at(visitor, path):
    return visitor.client.get(f"{path.rstrip('/')}.json").json()


def whole_room(visitor):
    return visitor.client.get(f"{visitor.url}book.json").getvalue()
