"""What the forms offer to choose from."""

from swissopt.api.configuring import grouping_columns, own_columns
from swissopt.api.rules import offered_systems
from swissopt.desk.settings.fields import Choices, Control, Field
from swissopt.formats.roster import Roster
from swissopt.models.messages import Message, msg
from swissopt.models.players import fold
from swissopt.models.settings import SectionSettings, Settings
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import is_known, offered_tiebreaks, parse_tiebreaks

NONE = msg("None")
CLUB = msg("Club")
FEDERATION = msg("Federation")
LIST_ORDER = msg("None: as in the list")


def select(name: str, label: Message, choices: Choices, problem: Message | None = None) -> Field:
    return Field(name, label, Control.SELECT, choices=choices, problem=problem)


def flag(name: str, label: Message, problem: Message | None = None) -> Field:
    """A question that is answered with no unless the director says otherwise."""
    return select(name, label, {"": msg("No"), "yes": msg("Yes")}, problem)


def rules_field(record: Settings | SectionSettings | None = None) -> Field:
    """Offer a director's rules, and whichever others are in force. A form offers no other rules file."""
    variant = record.variant if record else None
    offered = offered_systems(record.rules or "" if record and not variant else "")
    titles = {system.name: system.title for system in offered}
    if variant:
        titles = {f"{variant.name}.toml": msg("Your rules file ({name})", name=variant.name), **titles}
    helps = {system.name: system.summary for system in offered}
    return Field("rules", msg("Pairing rules"), Control.SELECT, choices=titles, helps=helps)


def tiebreaks(name: str, held: tuple[str, ...] | None, hint: Message, for_teams: bool = False) -> Field:
    """Offer the usual tiebreaks, and those of the settings as they are spelled there."""
    choices = {each.code: each.name for each in offered_tiebreaks(for_teams)}
    for code in filter(is_known, held or ()):
        for each in parse_tiebreaks([code]):
            choices[code] = each.name if each.code in (held or ()) else choices.pop(each.code, each.name)
    return Field(name, msg("Tiebreaks, in order"), Control.ORDER, hint, choices={"": "–", **choices})


def columns(tournament: Tournament) -> Choices:
    """The columns in which players can share a value."""
    own = {heading: heading for heading in own_columns(tournament)}
    return {**own, "club": CLUB, "federation": FEDERATION}


def groupings(tournament: Tournament) -> Choices:
    """The columns that can make a class or a team."""
    return {**own_groupings(tournament), "club": CLUB, "federation": FEDERATION}


def own_groupings(tournament: Tournament) -> Choices:
    return {heading: heading for heading in grouping_columns(tournament)}


def with_usual(offered: Choices, usual: str, otherwise: Message | str) -> Choices:
    """Offer the column with the usual heading as the choice that leaves the key out."""
    found = next((heading for heading in offered if fold(heading) == usual), None)
    return {"": found or otherwise, **{key: label for key, label in offered.items() if key != found}}


def players(tournament: Tournament, ids: list[str]) -> Choices:
    """The names of these players. One whose name could mean somebody else stays an id."""
    roster = Roster(tournament.players)
    names = {each: roster.by_id[each].name for each in ids if each in roster.by_id}
    return {
        each: name
        for each, name in names.items()
        if len(roster.named(name)) == 1 and name not in roster.by_id
    }
