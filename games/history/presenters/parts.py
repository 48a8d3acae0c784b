"""The parts of a game's pages that need all its moves, and are the same for every visitor."""

from dataclasses import dataclass

from django.template.loader import render_to_string

from games.history.presenters.chart import Chart
from games.history.presenters.choices import present_lesson
from games.history.presenters.fairness import present_fairness
from games.history.presenters.game_charts import chance_chart, race_chart
from games.history.presenters.review import present_players
from games.history.presenters.story import present_story
from games.history.selectors.reviews import review_of
from games.models import Game
from games.rooms.house_rules.presenters.words import in_plain_words, rules_name
from games.table.jinja import draw
from games.table.presenters.pad import as_scored
from games.table.presenters.scoring import what_scores
from games.table.presenters.sheet import present_sheet
from games.table.timeline import Timeline


@dataclass(frozen=True)
class GameParts:
    story: str
    small_print: str  # the rules and the dice check


def game_parts(game: Game, review_id: int | None, _moves: object) -> GameParts:
    """Draw the parts. `_moves` is for the cache's key, so that an altered move is noticed."""
    timeline, review = Timeline(game), review_of(game) if review_id else None
    sheet = present_sheet(timeline)
    context = {
        "game": game,
        "story": present_story(timeline, review),
        "chart": race_chart(timeline) if timeline.state.turns else None,
        "entries": sheet.entries,
        "sheet": draw("table/sheet.jinja", sheet=sheet, folded=True) if sheet.rounds else "",
        "fairness": present_fairness(timeline) if game.has_seed else None,
        "rules_name": rules_name(game.ruleset, game.rules_name),
        "rules_in_words": in_plain_words(
            as_scored(game.ruleset) if game.real_dice else game.ruleset
        ),
        "scoring": what_scores(game.ruleset),
    }
    return GameParts(
        render_to_string("history/story.html", context),
        render_to_string("history/small_print.html", context),
    )


def choices_part(game: Game, review_id: int | None, place: int, is_own: bool) -> str:
    """Draw how one of the lineup chose, to them if it `is_own`, and then everyone's figures."""
    timeline, review = Timeline(game), review_of(game) if review_id else None
    players, player = present_players(timeline, review), game.lineup[place]
    judged = review and not game.real_dice
    context = {
        "game": game,
        "lesson": present_lesson(timeline, review, player, is_own) if review and judged else None,
        "players": players,
        "card": next(card for card in players.cards if card.player == player),
        "others": sorted(
            (card for card in players.cards if card.player != player),
            key=lambda card: bool(card.player.seat.bot),
        ),
        "chart": chance_chart(timeline, review) if review and timeline.state.turns else None,
    }
    return render_to_string("history/choices/review.html", context)


def printed_sheet(game: Game) -> str:
    return draw("table/sheet.jinja", sheet=present_sheet(Timeline(game)))


def replay_chart(game: Game, review_id: int | None) -> Chart:
    timeline, review = Timeline(game), review_of(game) if review_id else None
    return chance_chart(timeline, review) if review else race_chart(timeline)
