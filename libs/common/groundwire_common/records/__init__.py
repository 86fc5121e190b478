"""SQL is the record: its tables, transactions and migrations."""
