"""The largest input that swissopt accepts. Beyond these it stops at once with exit code 4."""

MAX_PLAYERS = 9_999  # the most that a TRF starting rank can number
MAX_ROUNDS = 99
MAX_FILE_BYTES = 20 * 1024 * 1024  # a TRF of 9,999 players and 99 rounds takes about half of this
