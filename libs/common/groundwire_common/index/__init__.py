"""The search index: a view of SQL, in Qdrant Edge or on a Qdrant server."""
