"""Reasons to come back alone: the daily challenge, practice, rules of thumb and a coach."""
