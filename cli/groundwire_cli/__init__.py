"""The groundwire command: the only code that knows all the services."""
