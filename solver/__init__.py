"""Rule sets and the CP-SAT model that pairs a round by them."""
