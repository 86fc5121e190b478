"""What `groundwire validate` reads and writes: suite files, BEIR folders and reports."""
