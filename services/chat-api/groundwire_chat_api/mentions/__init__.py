"""Reading and reviewing mentions."""
