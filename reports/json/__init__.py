"""What `--json` prints and the Python API returns. Scripts depend on these keys, so none is ever removed."""
