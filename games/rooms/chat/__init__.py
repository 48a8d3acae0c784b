"""What a room's members say, and what the site announces to them."""
