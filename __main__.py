"""Run as `python -m swissopt`."""

from swissopt.cli import main

if __name__ == "__main__":
    main(prog_name="swissopt")
