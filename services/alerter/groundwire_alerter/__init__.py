"""Decides what deserves an alert, and delivers it."""
