"""CSV and XLSX files, whose every row is quoted with the names of its columns."""
