"""From a game and its state to what a template shows."""
