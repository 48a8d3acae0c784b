from tests.fixtures import limits, site, solves

__all__ = ["limits", "site", "solves"]
