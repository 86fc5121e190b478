"""One module of tables for each subject. Rows double as records once their transaction ends."""
