"""One module for each type of source, behind one protocol."""
