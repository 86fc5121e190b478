"""Reading and acknowledging alerts."""
