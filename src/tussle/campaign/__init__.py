"""A party from one fight to the next: its survivors, their recovery, and keeping them."""
