"""The page around the table on a television."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.access.presence import presence_in
from games.models import Room
from games.rooms.house_rules.presenters.words import rules_name
from games.rooms.presenters.presence import PresencePatch, present_presence
from games.rooms.presenters.room import turning_point
from games.rooms.presenters.you import phase_of
from games.table.presenters.arena import Viewpoint
from games.table.presenters.table import draw_table, layout_of


@dataclass(frozen=True)
class TvPage:
    table: SafeString
    layout: str
    phase: str
    presence: PresencePatch
    rules: str
    turning_point: str


def present_tv(room: Room) -> TvPage:
    patch = present_presence(room, None, presence_in(room), 0)
    chosen = room.playing or room
    return TvPage(
        draw_table(room, None, Viewpoint(facts=patch.facts)),
        layout_of(room),
        phase_of(room),
        patch,
        rules_name(chosen.ruleset, chosen.rules_name),
        turning_point(room),
    )
