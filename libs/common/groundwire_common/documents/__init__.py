"""A document as plain text with structure, whatever its source or format."""
