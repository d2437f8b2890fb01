"""The public face of the operations: arguments are checked, and answers are tables and plain objects."""
