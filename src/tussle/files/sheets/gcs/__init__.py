"""GCS sheets. Later ones save their scores and levels; for earlier ones they are worked out."""
