"""Copies of the SQLite database, and the checks that a database suits this site."""
