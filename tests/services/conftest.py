from tests.views.conftest import pushes, site, solves

__all__ = ["pushes", "site", "solves"]
