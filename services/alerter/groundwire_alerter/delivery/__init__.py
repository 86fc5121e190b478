"""Telling people: a queue for each channel, and the messages that leave it."""
