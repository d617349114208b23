"""Running into a foe, or over him."""
