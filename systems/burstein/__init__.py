"""The FIDE Burstein system (C.04.4.2, 2026), in our reading. docs/fide-burstein.md lists the readings."""
