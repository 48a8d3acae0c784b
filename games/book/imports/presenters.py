"""What an import would do, for its host to check before anything is stored."""

from datetime import tzinfo

from django.template.loader import render_to_string

from games.book.imports.found import Reading
from games.book.imports.selectors import keys_of, look_alikes, new_among, seats_by_name
from games.language.dates import day_in_words
from games.models import Room


def draw_preview(room: Room, reading: Reading, zone: tzinfo) -> tuple[int, str]:
    """Return how many of the games are new, and each as it was understood."""
    new, seats = new_among(reading.games, room), seats_by_name(room)
    names = {key: name for game in new for key, name in zip(keys_of(game), game.seats, strict=True)}
    is_new, alike = {id(game) for game in new}, look_alikes(reading.games, new, room)
    context = {
        "new_names": [name for key, name in names.items() if key not in seats],
        "known_names": list({seats[key]: None for key in names if key in seats}),
        "notes": reading.notes,
        "any_alike": bool(alike),
        "games": [
            {
                "day": day_in_words(game.finished.astimezone(zone)),
                "places": [
                    (name, game.scores[side], side == game.winner)
                    for name, side in zip(game.seats, game.sides, strict=True)
                ],
                "found": game,
                "is_new": id(game) in is_new,
                "is_alike": game.origin in alike,
            }
            for game in reading.games
        ],
    }
    return len(new), render_to_string("book/import/found.html", context)
