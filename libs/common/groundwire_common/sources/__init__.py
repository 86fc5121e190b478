"""Describing and managing sources and their documents, for REST and the command line alike."""
