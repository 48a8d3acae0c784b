"""The front page and a room: seats, hosting, house rules, chat and presence."""
