"""Groundwire as a model, for OpenAI clients and the chat UIs built on them."""
