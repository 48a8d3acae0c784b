import numpy as np
import pytest

from games.strategy.newton import settle


def test_a_pair_that_depends_on_each_other_is_solved():
    def equation(which, partner):
        return np.array([0.9, 0.7])[which] - np.array([0.5, 0.25])[which] * partner

    values, slopes = settle(equation, np.array([1, 0]), np.zeros(2), np.zeros(2))
    assert values == pytest.approx([22 / 35, 19 / 35])
    assert slopes == pytest.approx([-0.5, -0.25])


def test_a_slow_equation_with_kinks_is_solved_from_a_bad_guess():
    def equation(_, value):
        return np.where(abs(value) < 1, 0.1 * value, 0.98 * value - 0.88 * np.sign(value))

    values, _ = settle(equation, np.array([0]), np.array([30.0]), np.array([0.98]))
    assert values == pytest.approx([0], abs=1e-6)
