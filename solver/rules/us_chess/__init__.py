"""US Chess pairing (rules 27-29): a baseline by scores and ratings, then switches for color."""
