"""Holds, and all that is done from them or about them."""
