"""Reading X, Facebook and Instagram."""
