from typing import Any

from games.rooms.forms.rooms import SeatForm
from games.web.fields import PointsField


class HeadStartField(PointsField):
    def to_python(self, value: Any) -> int:
        """An emptied box means none."""
        return super().to_python(value) if (value or "").strip() else 0


class HeadStartForm(SeatForm):
    points = HeadStartField()
