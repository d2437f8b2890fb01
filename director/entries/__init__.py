"""Changes to who plays: entries, withdrawals, byes and boards fixed by hand."""
