"""The loops of the lab, which are compiled."""
