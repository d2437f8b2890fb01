"""`swissopt-engine`: the command line of JaVaFo and bbpPairings, for tournament managers."""
