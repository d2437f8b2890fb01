"""What is measured in a tournament, and how sure a mean or a difference of it is."""
