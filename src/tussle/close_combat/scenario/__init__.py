"""From a scenario's words to the scene at its start."""
