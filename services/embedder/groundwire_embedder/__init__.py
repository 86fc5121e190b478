"""Chunks document versions and embeds what is new."""
