from tests.fixtures import limits, pushes, site, solves

__all__ = ["limits", "pushes", "site", "solves"]
