"""How a score goes down: by a third farkle in a row, or by a bump."""

from dataclasses import replace

from games.rules.ruleset import Ruleset, punishes_farkles
from games.rules.state import Bump, Player

FARKLES_FOR_PENALTY = 3


def count_farkle(player: Player, rules: Ruleset) -> Player:
    if not punishes_farkles(rules):
        return player
    if player.farkles + 1 < FARKLES_FOR_PENALTY:
        return replace(player, farkles=player.farkles + 1)
    if rules.third_farkle_cancels:
        return replace(_cancel_bank(player), farkles=0)
    return replace(player, score=max(0, player.score - rules.three_farkles_penalty), farkles=0)


def bump(
    players: tuple[Player, ...], banker: int, rules: Ruleset, turn: int
) -> tuple[tuple[Player, ...], tuple[Bump, ...]]:
    """The players once a bank has bumped all that it will, and those bumps in order."""
    table, bumps = list(players), []
    landed, spared = [banker], {banker}
    while landed:
        arrivals = {table[index].score: index for index in landed if table[index].score}
        hit = [
            index
            for index, player in enumerate(table)
            if player.score in arrivals and not player.out and index not in spared
        ]
        landed, spared = [], set(hit)
        for index in hit:
            before = table[index]
            after = _cancel_bank(before) if rules.bump == "last_bank" else _cancel_all(before)
            if after.score < before.score:
                table[index] = replace(after, reached=turn)
                bumps.append(Bump(index, arrivals[before.score], before.score, after.score))
                landed.append(index)
    return tuple(table), tuple(bumps)


def _cancel_bank(player: Player) -> Player:
    if not player.banks:
        return player
    return replace(player, score=max(0, player.score - player.banks[-1]), banks=player.banks[:-1])


def _cancel_all(player: Player) -> Player:
    return replace(player, score=0, banks=())
