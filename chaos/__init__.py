"""The fault run: real servers, two of each service, seeded faults, and an independent checker."""
