"""The fight lab: answers that a GM can trust before the game."""
