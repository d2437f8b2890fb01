"""Team events. Only the players' games are stored: rosters, matches and team scores follow from them."""
