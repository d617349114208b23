"""What a fight is made of. Nothing here rolls a die."""
