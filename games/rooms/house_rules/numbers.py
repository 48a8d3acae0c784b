"""Points in text that is defined on import, before anyone knows how its reader groups them."""

from django.utils.functional import lazy

from games.language.numbers import number


def _fill(text: object, **points: int) -> str:
    return str(text) % {name: number(value) for name, value in points.items()}


with_points = lazy(_fill, str)
