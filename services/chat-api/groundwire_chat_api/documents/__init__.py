"""Uploading and managing documents."""
