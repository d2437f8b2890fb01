"""FIDE's rating list, read as a stream from a zip, TXT or XML file that the director supplies."""
