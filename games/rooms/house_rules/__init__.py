"""Choosing a room's rules, naming and sending them, and telling everyone what they are."""
