"""After the fight: gathering gear, first aid and rest."""
