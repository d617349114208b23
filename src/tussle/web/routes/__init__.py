"""The routes. A module's `api` has JSON routes, which are public, and its `pages` the rest."""
