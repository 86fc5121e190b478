"""Counts of answers, with no text, user or address."""
