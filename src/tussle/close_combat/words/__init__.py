"""Actions as words: a verb, a target, then options."""
