"""Find the columns of a team event's list that name each player's team and board."""

import re
from collections.abc import Sequence

from swissopt.formats.intake.evidence import ListColumn
from swissopt.models.players import fold
from swissopt.models.teams.settings import TeamSettings

TEAM_FIELDS = ("team", "board")

_LONGEST = 300  # characters of a heading that are read
# For each field, the stems that suggest it, and those that show the column to be about something else.
_STEMS = {
    "team": (
        r"\bteams?\b|teamname|\bsquad|\bομαδ(α|ασ|εσ)\b",
        r"captain|coach|manager|mail|phone|rating|\belo\b|average|\b(id|no|nr)\b|number|size|\bboard|\border"
        r"|position|player'?s? name|member|αρχηγ|προπονητ|τηλεφ|ηλικ|\bage\b|αριθμ|κωδικ|σκακιερ|σειρα|θεση",
    ),
    "board": (
        r"\bboard\b|^(bo|bd|brd)\b|σκακιερα|(order|position) in .*team|(σειρα|θεση) στην ομαδα",
        r"fixed|bring|σταθερ|φερ",
    ),
}


def announced_headings(teams: TeamSettings) -> dict[str, str]:
    """Return the headings that the two columns have in `players.csv`."""
    return {"team": teams.column, "board": teams.board_column}


def candidates(field: str, heading: str, columns: Sequence[ListColumn]) -> list[ListColumn]:
    """Return the columns that have the announced heading, or else a heading that suggests the field."""
    if exact := [column for column in columns if fold(column.heading) == fold(heading)]:
        return exact
    stems, unless = _STEMS[field]
    # What stands in brackets or after the question is an aside.
    words = ((c, fold(re.split(r"[(\[?;\n]", c.heading[:_LONGEST])[0]).replace("_", " ")) for c in columns)
    return [c for c, text in words if c.texts and re.search(stems, text) and not re.search(unless, text)]
