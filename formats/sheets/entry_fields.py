"""The fields of `players.csv`: how each is headed, read and written.

These headings are fixed. With a new one, a director's own column in a saved folder would change its meaning.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from swissopt.formats.sheets import cells
from swissopt.formats.sheets.headings import Layout
from swissopt.models.messages import msg
from swissopt.models.players import TITLES

LOWEST_LIKELY_RATING = 100
HIGHEST_LIKELY_RATING = 3000


class Column(NamedTuple):
    headings: str = ""  # besides the field's own name
    read: Callable[[str], Any] = str
    write: Callable[[Any], str] = str


def _title(text: str) -> str:
    return text.upper() if text.upper() in TITLES else text


# Each key is a field of Player. An empty cell stands for the field's default.
COLUMNS = {
    "id": Column("player_id κωδικός", cells.identifier),
    "name": Column(
        "names player players player_name full_name ονοματεπώνυμο ονομ/νυμο όνομα παίκτης αθλητής σκακιστής "
        "your_name your_full_name name_last_first name_surname surname_name participant "
        "όνομα_παίκτη όνομα_αθλητή ονοματεπώνυμο_παίκτη ονοματεπώνυμο_αθλητή επώνυμο_όνομα όνομα_επώνυμο"
    ),
    "rating": Column(
        "elo rtg rtng fide_rating fide_elo rating_fide elo_fide elo_rating your_rating your_fide_rating "
        "ratings έλο βαθμολογία αξιολόγηση βαθμός_έλο βαθμοί_έλο βαθμ_έλο έλο_fide βαθμολογία_έλο "
        "βαθμολογία_fide",
        cells.rating,
    ),
    "title": Column("τίτλος", _title),
    "federation": Column("fed country ομοσπονδία χώρα"),
    "fide_id": Column("fide_no fide_number id_fide κωδικός_fide", cells.identifier),
    "sex": Column("gender φύλο"),
    "birth_date": Column("born dob date_of_birth birthday ημερομηνία_γέννησης ημ_γέννησης"),
    "club": Column("club/city σύλλογος σωματείο"),
    "section": Column("όμιλος γκρουπ"),
    "tags": Column("tag ετικέτες", cells.tags, cells.tags_text),
    "seed": Column("", cells.whole_number),
    "first_round": Column("πρώτος_γύρος", cells.round_number),
    "last_round": Column("τελευταίος_γύρος", lambda text: 0 if text == "0" else cells.whole_number(text)),
    "late": Column("", cells.yes_or_no, lambda _: "yes"),
    "house": Column("house_player", cells.yes_or_no, lambda _: "yes"),
    "byes": Column("bye", cells.byes, cells.byes_text),
    "table": Column("", cells.fixed_table),
}
NAME_PARTS = {
    "last_name": "last surname family_name επώνυμο επίθετο επώνυμο_παίκτη επώνυμο_αθλητή",
    "first_name": "first given_name forename",
}
# The heading "table" does not settle what its column holds, so `_find_tables` looks at the cells.
LAYOUT = Layout(
    {name: column.headings for name, column in COLUMNS.items() if name != "table"} | NAME_PARTS,
    lambda found: bool(found & {"name", "last_name", "first_name"}),
    msg("The header must name a 'name' column, or 'first name' and 'last name'."),
)
NAME_FIELDS = ("name", *NAME_PARTS)
FIELDS = (*NAME_FIELDS, *(field for field in COLUMNS if field != "name"), "uscf_id")
