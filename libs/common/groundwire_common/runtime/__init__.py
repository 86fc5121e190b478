"""What a service is, and how any number of them run in one process."""
