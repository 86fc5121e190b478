"""Language-aware handling of plain text."""
