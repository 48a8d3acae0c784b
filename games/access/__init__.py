"""Who is in a room, and who may do what there."""
