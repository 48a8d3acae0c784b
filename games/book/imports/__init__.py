"""Bringing past games into a room, from a form, a spreadsheet or the site's own records."""
