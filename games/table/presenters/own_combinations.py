"""A family's own combination in plain words, and dice that show it."""

from collections import Counter
from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.patterns import OwnCombination
from games.rules.scoring import Faces
from games.table.presenters.naming import SHAPES, equal_dice, listed

_PLAINEST_FACES = (3, 6, 2, 4, 5, 1)  # A 5 or a 1 would score by itself, and confuse an example.


def name_of(own: OwnCombination) -> str:
    fixed, groups = own.fixed, own.groups
    if not fixed and groups in SHAPES:
        return str(SHAPES[groups].title)
    if not groups and fixed == tuple(range(fixed[0], fixed[-1] + 1)):
        run = _("Short straight, %(low)d to %(high)d")
        if len(fixed) > 4:
            run = _("Straight, %(low)d to %(high)d")
        return run % {"low": fixed[0], "high": fixed[-1]}
    parts = [equal_dice(face, count) for face, count in Counter(fixed).most_common()]
    return str(capfirst(listed([*parts, *_free_parts(groups)])))


def example_of(own: OwnCombination) -> Faces:
    free = (face for face in _PLAINEST_FACES if face not in own.fixed)
    return sum(((next(free),) * count for count in own.groups), own.fixed)


def _free_parts(groups: tuple[int, ...]) -> Iterator[str]:
    texts = {
        # Translators: Of any face. Part of a list that names a combination: "Two 1s and any pair".
        3: _("any three of a kind"),
        4: _("any four of a kind"),
        5: _("any five of a kind"),
        6: _("any six of a kind"),
    }
    yield from (texts[count] for count in groups if count in texts)
    if pairs := groups.count(2):  # Three are well known.
        yield _("any pair") if pairs == 1 else _("any two pairs")
    if odd := groups.count(1):
        text = ngettext("%(count)d die of another face", "%(count)d dice of different faces", odd)
        yield text % {"count": odd}
