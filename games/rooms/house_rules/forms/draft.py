"""The rules form's other buttons. Each changes what the form holds, and saves nothing."""

from django.http import QueryDict

from games.language.numbers import number
from games.rooms.forms.rooms import PresetForm
from games.rooms.house_rules.forms.combinations import COMMON, Builder, put_rows, rows_in
from games.rooms.house_rules.forms.rules import as_posted
from games.web.fields import valid

BUILDING = {"tap", "untap", "add", "common", "drop"}  # the buttons for own combinations
_BUILDER = ("tapped", "reading", "worth")


def after_button(posted: QueryDict) -> QueryDict:
    """Return what the form holds after the button that was pressed."""
    if "start" in posted:
        chosen = valid(PresetForm({"preset": posted["start"]}))["preset"]
        return as_posted(chosen, seen=posted.get("seen", ""))
    data, rows, tapped = posted.copy(), rows_in(posted), posted.get("tapped", "")
    if "tap" in posted:
        data["tapped"] = tapped + posted.get("tap", "")
    elif "untap" in posted:
        data["tapped"] = tapped[:-1]
    elif "add" in posted:
        rows |= Builder.posted(posted).row()
        data.update(dict.fromkeys(_BUILDER, ""))
    elif common := COMMON.get(posted.get("common", "")):
        rows |= {one: rows.get(one, number(common.points)) for one in common.patterns}
    rows.pop(posted.get("drop", ""), None)
    put_rows(data, rows)
    return data
