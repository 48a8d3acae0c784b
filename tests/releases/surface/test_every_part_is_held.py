import pkgutil
from importlib import import_module

import pytest

from tests.releases import surface
from tests.releases.release import RELEASES
from tests.releases.surface.claims import HELD, parts_of


def test_a_release_is_kept():
    """With none, the tests of each would be skipped."""
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_every_part_of_a_release_has_a_test_that_it_still_works(release):
    for module in pkgutil.iter_modules(surface.__path__, f"{surface.__name__}."):
        import_module(module.name)
    assert set(parts_of(release.read("surface.txt").splitlines())) - HELD == set()
