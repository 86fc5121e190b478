"""Finding passages for a query, and the sentences in them that answer it."""
