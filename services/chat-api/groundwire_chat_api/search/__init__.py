"""Searching for chunks."""
