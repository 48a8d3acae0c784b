"""Teams and matches."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.rooms.forms.fields import IdField
from games.rules.state import MOST_PLAYERS
from games.table.matches import FEWEST_WINS, MOST_WINS

WINS = (0, *range(FEWEST_WINS, MOST_WINS + 1))
MOST_TEAMS = MOST_PLAYERS // 2


class TeamsField(forms.Field):
    """A value for each team, which is its seats' ids with commas between them."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[list[int]]:
        seat = IdField(_("Say which seat."))
        teams = (
            [seat.clean(one) for one in team.split(",") if one.strip()] for team in value or ()
        )
        return [team for team in teams if team]


class TeamsForm(forms.Form):
    team = TeamsField(required=False)
    draw = forms.IntegerField(
        required=False,
        min_value=2,
        error_messages=dict.fromkeys(("invalid", "min_value"), _("Say how many teams.")),
    )

    def __init__(self, post: Any) -> None:
        """Take the page's own fields too, where `of-12=2` puts seat 12 in the second team."""
        tapped: dict[str, list[str]] = {}
        for key, team in post.items():
            if key.startswith("of-") and team:
                tapped.setdefault(team, []).append(key.removeprefix("of-"))
        teams = post.getlist("team") + [",".join(tapped[team]) for team in sorted(tapped)]
        super().__init__({"team": teams, "draw": post.get("draw")})


class MatchForm(forms.Form):
    wins = forms.TypedChoiceField(
        choices=[(wins, wins) for wins in WINS],
        coerce=int,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), _("A match is played to 2 to 7 wins, or 0 for none.")
        ),
    )
