"""A position to think about: a past mistake, or one that is made up."""
