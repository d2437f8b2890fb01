"""What phones on the local network get: the players' view and the helpers' pages, and nothing else."""
