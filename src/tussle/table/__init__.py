"""A fight in play: its log, undo, the GM's overrides and the saved file."""
