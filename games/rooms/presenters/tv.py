"""The page around the table on a television."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.access.presence import presence_in
from games.models import Room
from games.rooms.presenters.match import MatchLine, present_match
from games.rooms.presenters.presence import PresencePatch, present_presence
from games.rooms.presenters.room import (
    HouseRules,
    Member,
    house_rules_of,
    members_of,
    turning_point,
)
from games.rooms.presenters.you import phase_of
from games.table.presenters.arena import Viewpoint
from games.table.presenters.table import draw_table, layout_of


@dataclass(frozen=True)
class TvPage:
    table: SafeString
    layout: str
    phase: str
    presence: PresencePatch
    rules: HouseRules
    members: list[Member]
    turning_point: str
    match: MatchLine | None


def present_tv(room: Room) -> TvPage:
    presence = presence_in(room)
    patch = present_presence(room, None, presence, 0)
    return TvPage(
        draw_table(room, None, Viewpoint(facts=patch.facts)),
        layout_of(room),
        phase_of(room),
        patch,
        house_rules_of(room),
        members_of(room, None, presence),
        turning_point(room),
        present_match(room),
    )
