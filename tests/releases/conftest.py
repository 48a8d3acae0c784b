import pytest

from tests.cluster.parts import PostgreSQL
from tests.releases.site import Site


@pytest.fixture(scope="package")
def postgres():
    with PostgreSQL() as running:
        yield running


@pytest.fixture(scope="package")
def new_site(tmp_path_factory):
    """Not yet started. They share their static files, which take seconds to collect."""
    static = tmp_path_factory.mktemp("static")

    def make(**options):
        folder = tmp_path_factory.mktemp("site")
        (folder / "static").symlink_to(static)
        return Site(folder, **options)

    return make
