"""Answering a question from retrieved passages."""
