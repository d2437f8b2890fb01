"""The report's one script, and the digest by which the page lets the browser run it and no other."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple


class Script(NamedTuple):
    text: str
    digest: str


@cache
def report_script() -> Script:
    text = (Path(__file__).with_name("templates") / "report.js").read_text(encoding="utf-8")
    return Script(text, "sha256-" + b64encode(sha256(text.encode()).digest()).decode())
