"""What runs in the peers' own environments, where Groundwire is not installed."""
