"""Ten rounds alone, with the same dice for everyone."""
