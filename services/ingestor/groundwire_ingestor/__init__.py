"""Syncs sources, and turns what they hold into text with structure."""
