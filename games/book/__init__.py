"""A room's book: its standings and years, corrections, and games that are brought in."""
