"""Typed stat blocks of the third and fourth editions: people and beasts, one or several."""
