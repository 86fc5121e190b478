"""The parts of deploy/servers.py. They use the standard library alone."""
