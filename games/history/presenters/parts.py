"""The parts of a game's pages that need all its moves, and are the same for every visitor."""

from dataclasses import dataclass

from django.template.loader import render_to_string

from games.history.presenters.chart import Chart
from games.history.presenters.fairness import present_fairness
from games.history.presenters.game_charts import chance_chart, race_chart
from games.history.presenters.review import present_players
from games.history.presenters.sheet import present_sheet
from games.history.presenters.story import present_story
from games.history.selectors.reviews import review_of
from games.history.selectors.timeline import Timeline
from games.models import Game
from games.rooms.house_rules.presenters.words import in_plain_words, rules_name
from games.table.presenters.pad import as_scored
from games.table.presenters.scoring import what_scores


@dataclass(frozen=True)
class GameParts:
    analysis: str
    fairness: str
    rules: str


def game_parts(game: Game, review_id: int | None, _moves: object) -> GameParts:
    """Draw the parts. `_moves` is for the cache's key, so that an altered move is noticed."""
    timeline, review = Timeline(game), review_of(game) if review_id else None
    charts = [chance_chart(timeline, review)] if review else []
    context = {
        "game": game,
        "story": present_story(timeline, review),
        "charts": [*charts, race_chart(timeline)] if timeline.state.turns else [],
        "players": present_players(timeline, review),
        "sheet": present_sheet(timeline),
        "fairness": None if game.real_dice else present_fairness(timeline),
        "rules_name": rules_name(game.ruleset, game.rules_name),
        "rules_in_words": in_plain_words(
            as_scored(game.ruleset) if game.real_dice else game.ruleset
        ),
        "scoring": what_scores(game.ruleset),
    }
    return GameParts(
        analysis=render_to_string("history/analysis.html", context),
        fairness="" if game.real_dice else render_to_string("history/fairness.html", context),
        rules=render_to_string("history/rules.html", context),
    )


def printed_sheet(game: Game) -> str:
    sheet = present_sheet(Timeline(game))
    return render_to_string("history/sheet.html", {"game": game, "sheet": sheet, "linked": False})


def replay_chart(game: Game, review_id: int | None) -> Chart:
    timeline, review = Timeline(game), review_of(game) if review_id else None
    return chance_chart(timeline, review) if review else race_chart(timeline)
