"""A card of rules of thumb, for any house rules."""
