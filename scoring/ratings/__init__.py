"""FIDE's rating regulations (B.02), for estimates of rating changes and performances."""
