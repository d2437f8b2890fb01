"""What an arbiter decides away from the boards."""
