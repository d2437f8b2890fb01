"""`python -m swissopt.engine` is `swissopt-engine`."""

import sys

from swissopt.commands.trf_engine.program import main

if __name__ == "__main__":
    sys.exit(main())
