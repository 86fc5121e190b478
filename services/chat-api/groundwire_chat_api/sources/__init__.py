"""Managing sources."""
