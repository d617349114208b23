"""Blows, with a weapon or without."""
