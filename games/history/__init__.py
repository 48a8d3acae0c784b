"""Past games: their pages, replay, review, statistics and downloads."""
