"""The FIDE Swiss Team Pairing System (C.04.6, 2026). Its players are teams, and its games are matches."""
