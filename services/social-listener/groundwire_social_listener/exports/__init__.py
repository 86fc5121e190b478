"""Imports mentions from a file that another tool exported."""
