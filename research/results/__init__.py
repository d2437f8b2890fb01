"""What a comparison has played: its tables, the folder that keeps them, and their summary."""
