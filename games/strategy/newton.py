"""Solving for values that depend on each other in pairs, as two positions do through a farkle."""

from collections.abc import Callable

import numpy as np

from games.strategy.rolls import Floats, Ints

TOLERANCE = 1e-6  # of the last step, which leaves an error far smaller than itself
STEEPEST = 0.9999
NEWTON_ROUNDS = 20
MOST_ROUNDS = 2000  # Rounding can keep the last step of a steep equation just too long.


def settle(
    equation: Callable[[Ints, Floats], Floats], partner: Ints, guess: Floats, slope: Floats
) -> tuple[Floats, Floats]:
    """Solve `values[i] == equation(i, values[partner[i]])`. Returns the values and the slopes.

    This is Newton's method with slopes from secants, starting from a guess at both. A value may
    be its own partner.
    """
    values, slope = guess.copy(), slope.copy()
    given, result = np.full((2, len(values)), np.nan)
    unsettled = np.arange(len(values))
    rounds = 0
    while len(unsettled) and rounds < MOST_ROUNDS:
        last_given, last_result = given.copy(), result.copy()
        given = values[partner]
        result[unsettled] = equation(unsettled, given[unsettled])
        moved = unsettled[abs(given - last_given)[unsettled] > TOLERANCE]
        secant = (result - last_result)[moved] / (given - last_given)[moved]
        slope[moved] = secant.clip(-STEEPEST, STEEPEST)
        error = result - values
        step = (error + slope * error[partner]) / (1 - slope * slope[partner])
        rounds += 1
        # Newton's steps can circle round a kink. Plain iteration is slow, but always arrives.
        values[unsettled] += (step if rounds <= NEWTON_ROUNDS else error)[unsettled]
        unsettled = unsettled[np.maximum(abs(step), abs(step[partner]))[unsettled] > TOLERANCE]
    return values, slope
