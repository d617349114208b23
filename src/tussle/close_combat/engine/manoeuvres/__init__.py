"""Actions that touch no foe: moving, readying and idling."""
