"""Telling someone who is not looking that it is their turn, by Web Push."""
