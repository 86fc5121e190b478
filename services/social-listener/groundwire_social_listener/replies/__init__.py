"""Drafts a reply for staff to read. Nothing here posts it."""
