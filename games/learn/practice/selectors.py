"""A person's own slips, read from the reviews of their latest games."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from games.history.cache import cached_for_game
from games.history.selectors.history import own_players, players_with_dailies
from games.history.selectors.reviews import current_reviews, own_decisions, review_id_of, review_of
from games.models import Drill, Game, Player
from games.strategy.grades import ERRORS
from games.strategy.puzzles import WORTH_ASKING, Habit, cost, habit_of

GAMES_READ = 20
ENOUGH_SLIPS, ENOUGH_GAMES = 5, 2  # to call it a habit


@dataclass(frozen=True)
class Slip:
    game: int
    move: int
    cost: float
    habit: Habit | None
    is_error: bool  # as its review grades it


@dataclass(frozen=True)
class Costliest:
    habit: Habit
    times: int
    games: int  # that were read


def mistakes_to_ask(who: int, habit: Habit | None) -> Iterator[tuple[Game, int]]:
    """Yield mistakes to try again: those missed before that are due, then the latest worst."""
    drills = Drill.objects.filter(person=who)
    slips = [slip for player in _latest(who) for slip in _slips(player)]
    wanted = [(s.game, s.move) for s in slips if (s.habit == habit if habit else s.is_error)]
    due = drills.filter(wait=0).order_by("pk").values_list("game", "move")
    tried = set(drills.values_list("game", "move"))
    waiting = [one for one in due if not habit or one in wanted]
    for game, move in waiting + [one for one in wanted if one not in tried]:
        yield Game.objects.get(pk=game), move


def costliest_habit_of(who: int) -> Costliest | None:
    players, habits = _latest(who, dailies=False), defaultdict(list)
    for slip in (slip for player in players for slip in _slips(player)):
        habits[slip.habit].append(slip)
    costs = {
        habit: sum(slip.cost for slip in slips)
        for habit, slips in habits.items()
        if habit and len(slips) >= ENOUGH_SLIPS and len({s.game for s in slips}) >= ENOUGH_GAMES
    }
    worst = max(costs, key=lambda habit: costs[habit], default=None)
    return Costliest(worst, len(habits[worst]), len(players)) if worst else None


def _latest(who: int, *, dailies: bool = True) -> list[Player]:
    mine = players_with_dailies(who) if dailies else own_players(who)
    reviewed = mine.filter(game__review__in=current_reviews(), game__real_dice=False)
    reviewed = reviewed if dailies else reviewed.filter(game__counts=True)
    return list(reviewed.select_related("game", "seat").order_by("-game")[:GAMES_READ])


def _slips(player: Player) -> list[Slip]:
    game = player.game
    return cached_for_game(_read_slips, game, player.index, player.place, review_id_of(game))


def _read_slips(game: Game, index: int, place: int, _review_id: int | None) -> list[Slip]:
    """List a player's slips in a game, costliest first."""
    review = review_of(game)
    made = own_decisions(review, game.record, game.sides[index].member(place)) if review else {}
    slips = (
        Slip(
            game.pk,
            move,
            cost(one.played, one.best),
            habit_of(one.played, one.best),
            one.grade in ERRORS,
        )
        for move, one in made.items()
    )
    return sorted((one for one in slips if one.cost >= WORTH_ASKING), key=lambda one: -one.cost)
