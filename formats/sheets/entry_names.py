"""Who a row of the entry list is: a name in one column or two, and the same person entered twice."""

from collections.abc import Sequence

from swissopt.formats.problems import Problems
from swissopt.formats.sheets.entry_fields import NAME_PARTS
from swissopt.formats.sheets.table import Row, Table
from swissopt.models.messages import Warn, msg, warning
from swissopt.models.players import Player, fold


def _name_fields(table: Table) -> tuple[str, str]:
    """The fields of the last and the first name. Beside only one of them, "name" is the other."""
    has = table.columns.keys()
    if "name" not in has:
        return ("last_name", "first_name") if "last_name" in has else ("first_name", "")
    if ("last_name" in has) == ("first_name" in has):
        return "name", ""
    return ("last_name", "name") if "last_name" in has else ("name", "first_name")


def name_in(table: Table, row: Row) -> str:
    fields = _name_fields(table)
    last, first = (table.get(row, field) for field in fields)
    if not first or not last:
        parts = (table.get(row, field) for field in NAME_PARTS)
        return first or last or ", ".join(filter(None, parts))
    if "name" in fields:
        whole, part = (last, first) if fields[0] == "name" else (first, last)
        if set(fold(part).split()) < set(fold(whole).replace(",", " ").split()):
            return whole
    return f"{last}, {first}"


def put_name(table: Table, row: Row, name: str) -> None:
    last_field, first_field = _name_fields(table)
    last, _, first = name.partition(", ") if first_field else (name, "", "")
    table.put(row, last_field, last)
    table.put(row, first_field, first)


def check_twins(
    table: Table, rows: list[Row], players: Sequence[Player], problems: Problems, warn: Warn
) -> None:
    ids: dict[str, tuple[Row, Player]] = {}
    names: dict[str, Row] = {}
    _warn_of_reversed_names(table, rows, players, warn)
    for row, player in zip(rows, players, strict=True):
        earlier, owner = ids.setdefault(player.id, (row, player))
        if earlier is not row:
            problems.add(
                row.line,
                msg(
                    "{name} has the id {id}, as {other} does on {place}. "
                    "Clear the newer player's id to have one assigned.",
                    name=player.name,
                    id=player.id,
                    other=owner.name,
                    place=table.place(earlier.line),
                ),
            )
        twin = names.setdefault(fold(player.name), row)
        if twin is row or not player.name:
            continue
        if table.get(row, "id") and table.get(twin, "id"):
            warn(
                warning(
                    "{file}: two players are named {name} ({first} and {second}).",
                    file=table.name,
                    name=player.name,
                    first=table.place(twin.line),
                    second=table.place(row.line),
                )
            )
        else:
            problems.add(
                row.line,
                msg(
                    "{name} is also on {place}. Delete one row or, if they are two people, "
                    "make the names differ or give each an id.",
                    name=player.name,
                    place=table.place(twin.line),
                ),
            )


def _warn_of_reversed_names(table: Table, rows: list[Row], players: Sequence[Player], warn: Warn) -> None:
    """Somebody who fills in a form twice may give the last name first on one occasion only."""
    seen: dict[tuple[str, ...], tuple[Row, Player]] = {}
    for row, player in zip(rows, players, strict=True):
        words = tuple(sorted(fold(player.name).replace(",", " ").split()))
        earlier, other = seen.setdefault(words, (row, player))
        are_two = player.fide_id.strip("0") and other.fide_id.strip("0") and player.fide_id != other.fide_id
        if fold(other.name) != fold(player.name) and not are_two:
            doubt = msg(
                "{name} may be the same person as {other} on {place}. If so, remove one of the two entries.",
                name=player.name,
                other=other.name,
                place=table.place(earlier.line),
            )
            warn(table.warning(row, doubt))
