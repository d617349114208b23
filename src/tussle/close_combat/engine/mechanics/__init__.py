"""What the actions share: rolls, contests, routes, defence, injury and falling."""
