"""The page of a stored document, for those that have no address of their own."""
