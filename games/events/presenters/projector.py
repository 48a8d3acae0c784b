"""What the projector shows: the link, who sits where, the ranking, and at last the winners."""

from dataclasses import dataclass
from math import ceil
from typing import Any

from games import clock
from games.events.presenters.results import Results
from games.events.selectors import Sitting
from games.models import Round, Seat
from games.names import search_key

SECONDS_A_PAGE = 8
NAMES_ON_A_PAGE, RANKS_ON_A_PAGE = 30, 16


@dataclass(frozen=True)
class Slide:
    kind: str  # "joining", "seating", "ranking" or "winners"
    items: list[Any]
    page: int = 1
    pages: int = 1
    round: Round | None = None
    playing: int = 0  # tables


def seating_by_name(sittings: list[Sitting]) -> list[tuple[str, int]]:
    seated = ((str(player), one.number) for one in sittings for player in one.players)
    return sorted(seated, key=lambda place: search_key(place[0]))


def present_slide(entrants: list[Seat], sittings: list[Sitting], results: Results) -> Slide:
    """Show the seating until everyone has found their table, and there is a ranking to show."""
    round_, playing = (
        sittings[0].round if sittings else None,
        sum(not one.game.finished for one in sittings),
    )
    if not round_:
        return Slide("joining", *_page_of(entrants[::-1], NAMES_ON_A_PAGE))
    if results.is_over:
        items, page, pages = _page_of(results.rows, RANKS_ON_A_PAGE, first=1)
        return Slide("ranking", items, page, pages) if page else Slide("winners", results.rows[:3])
    found = playing < len(sittings) or all(one.has_begun for one in sittings)
    if found and results.any_played:
        return Slide("ranking", *_page_of(results.rows, RANKS_ON_A_PAGE), round_, playing)
    return Slide("seating", *_page_of(seating_by_name(sittings), NAMES_ON_A_PAGE), round_, playing)


def _page_of(items: list[Any], size: int, first: int = 0) -> tuple[list[Any], int, int]:
    """Turn the pages by the clock. With `first`, page 0 comes before them, for twice as long."""
    pages = max(1, ceil(len(items) / size))
    turn = int(clock.now().timestamp() // SECONDS_A_PAGE) % (pages + 2 * first)
    page = max(0, turn + 1 - 2 * first)
    return items[(page - 1) * size : page * size], page, pages
