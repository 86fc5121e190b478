"""A stage yields figures as it gets them, so that a late failure loses no earlier one."""
