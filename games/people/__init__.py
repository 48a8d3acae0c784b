"""Guests, accounts, other devices, merging and deleting."""
