"""What phones on the local network get: the players' view and the helpers' pages. No director's route is here."""
