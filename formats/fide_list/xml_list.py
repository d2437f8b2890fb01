"""The list as XML.

Building two million elements would take a minute. So expat only checks that the stream is well formed, and
just the players who pass the sieve are built.
"""

import io
import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.parsers import expat

from swissopt.formats.fide_list.fields import BLOCK, CUT_SHORT, NOT_A_LIST, DamageError, listed
from swissopt.formats.fide_list.sieve import Sieve
from swissopt.models.messages import msg
from swissopt.models.rating_lists import Listed

_END = b"</player>"
_START = re.compile(rb"<player[\s>]")
_ID = re.compile(rb"<fideid>([^<]*)")
_NAME = re.compile(rb"<name>([^<]*)</")
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_DECLARATION = re.compile(rb"<\?xml[^>]*>")
_UNREAD = b"\xff"  # stands for a name that needs a parser, and passes every sieve for names


class XmlList:
    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream = stream
        self._checker = expat.ParserCreate()
        self._checker.StartDoctypeDeclHandler = self._refuse_doctype
        self._start = self._read()
        if b"<playerslist" not in self._start:
            raise DamageError(NOT_A_LIST)
        declared = _DECLARATION.search(self._start)
        self._declaration = declared[0] if declared else b""
        self.is_combined = b"<rapid_rating" in self._start or b"<blitz_rating" in self._start

    def players(self, sieve: Sieve) -> Iterator[Listed]:
        block, rest = self._start, b""
        while block:
            whole, end, rest = (rest + block).rpartition(_END)
            if len(rest) > BLOCK:
                raise DamageError(NOT_A_LIST, self._checker.CurrentLineNumber)
            records = _COMMENT.sub(b"", whole + end).split(_END)[:-1]
            for place in sieve.places(map(_id, records), map(_name, records)):
                yield self._player(records[place])
            block = self._read()

    def _read(self) -> bytes:
        block = self._stream.read(BLOCK)
        try:
            self._checker.Parse(block, not block)
        except expat.ExpatError as error:
            problem = msg("The XML is damaged: {cause}.", cause=expat.ErrorString(error.code))
            raise DamageError(problem if block else CUT_SHORT, error.lineno) from None
        except DamageError:
            raise
        except (LookupError, ValueError):  # the file declares an encoding that expat does not have
            raise DamageError(NOT_A_LIST) from None
        return block

    def _refuse_doctype(self, *_: object) -> None:
        """Entities can be declared only there, so none is ever expanded."""
        problem = msg("The XML has a DOCTYPE, which FIDE's lists do not. Its entities are not expanded.")
        raise DamageError(problem, self._checker.CurrentLineNumber)

    def _player(self, record: bytes) -> Listed:
        start = _START.search(record)
        try:
            element = ElementTree.fromstring(
                self._declaration + record[start.start() if start else 0 :] + _END
            )
        except ElementTree.ParseError:
            raise DamageError(NOT_A_LIST) from None
        return listed({child.tag: child.text or "" for child in element})


def _id(record: bytes) -> bytes:
    found = _ID.search(record)
    return found[1] if found else b""


def _name(record: bytes) -> bytes:
    found = _NAME.search(record)
    return found[1] if found and b"&" not in found[1] and b"\n" not in found[1] else _UNREAD
