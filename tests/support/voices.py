"""A made-up language, to show which words did not pass through a voice."""

import re
from html.parser import HTMLParser
from string import ascii_letters

from swissopt.models.messages import Voice

_CYRILLIC = str.maketrans(ascii_letters, "".join(chr(0x430 + n % 26) for n in range(52)))
_KEPT = re.compile(r"(\{.*?\}|%\(\w+\)s|<.*?>)")


class Cyrillic(Voice):
    """Acts as a complete catalog would: it rewrites every wording, and keeps placeholders and tags."""

    def wording(self, message):
        parts = _KEPT.split(super().wording(message))
        return "".join(part if n % 2 else part.translate(_CYRILLIC) for n, part in enumerate(parts))

    def action(self, action):
        return "…"

    def argument(self, argument):
        return "…"


def latin_words(text):
    """Return the words of two or more Latin letters. A lone letter is a code, such as the w of 4w1."""
    return set(re.findall("[A-Za-z]{2,}", text))


def readable_text(page):
    """Return all that a page shows or reads aloud, including what its style sheet prints in the margins."""
    found = []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            found.extend(value for name, value in attributes if name in ("aria-label", "title", "lang"))

        def handle_data(self, data):
            if self.cdata_elem != "script":
                found.extend(re.findall('content: "(.*?)"', data) if self.cdata_elem == "style" else [data])

    Reader().feed(page)
    return " ".join(found)
