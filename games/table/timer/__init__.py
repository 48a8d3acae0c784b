"""The turn timer, which also paces the bots."""
