"""Write a dBase III table whose fields all hold ASCII text."""

import struct
from collections.abc import Mapping, Sequence
from datetime import date

_VERSION = 3
_HEADER = struct.Struct("<4BIHH20x")
_FIELD = struct.Struct("<11sc4xB15x")


def dbase_table(widths: Mapping[str, int], records: Sequence[Mapping[str, object]], day: date) -> bytes:
    """Return the file. Each value must fit its field, and a field that a record lacks is left blank."""
    fields = b"".join(_FIELD.pack(name.encode("ascii"), b"C", width) for name, width in widths.items())
    sizes = len(records), _HEADER.size + len(fields) + 1, 1 + sum(widths.values())
    header = _HEADER.pack(_VERSION, day.year - 1900, day.month, day.day, *sizes)
    # The blank before each record says that it has not been deleted.
    rows = (" " + "".join(str(record.get(f, "")).ljust(w) for f, w in widths.items()) for record in records)
    return header + fields + b"\r" + "".join(rows).encode("ascii") + b"\x1a"
