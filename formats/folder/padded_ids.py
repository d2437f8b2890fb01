"""Give ids such as 007 back the zeros that a spreadsheet dropped from the entry list.

The records of the rounds know players by their ids, so without this every game would seem to be edited.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from swissopt.formats.sheets.entry_list import EntryList

_ID = re.compile(rb'"id": ?"([0-9]+)"')
_PADDED_ID = re.compile(rb'"id": ?"0[0-9]')


def padded_ids(records: Iterable[bytes]) -> dict[str, str]:
    """Return the recorded ids that start with zeros, each under the number that it alone would become."""
    spellings: dict[str, set[str]] = {}
    for record in filter(_PADDED_ID.search, records):
        for text in map(bytes.decode, _ID.findall(record)):
            spellings.setdefault(text.lstrip("0") or "0", set()).add(text)
    return {bare: min(texts) for bare, texts in spellings.items() if len(texts) == 1 and bare not in texts}


def restore_zeros(entries: EntryList, padded: Mapping[str, str]) -> None:
    """Put the zeros back into a list, unless another of its players has that id."""
    if not padded:
        return
    players, taken = list(entries.players), {player.id for player in entries.players}
    for place, (row, player) in enumerate(zip(entries.rows, entries.players, strict=True)):
        if (full := padded.get(entries.table.get(row, "id"))) and full not in taken:
            entries.table.put(row, "id", full)
            players[place] = replace(player, id=full)
    entries.players = tuple(players)
