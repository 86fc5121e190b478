"""Polls mentions, classifies them and drafts replies."""
