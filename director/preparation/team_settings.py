"""What a team event's paired rounds rest on, and so must stay as it is."""

from collections.abc import Iterator

from swissopt.formats.settings.document import Document
from swissopt.models.messages import Message, action, msg
from swissopt.models.players import fold
from swissopt.models.sections import Section, sections_of
from swissopt.models.teams.rosters import teams_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams


def check_team_settings(document: Document, before: Tournament, after: Tournament) -> None:
    """Note each change after which the paired rounds could not be read as the same matches."""
    for old, new in zip(sections_of(before), sections_of(after), strict=True):
        own = after.settings.own_of(new.name)
        for key, fault in _broken(old, new) if old.rounds else ():
            is_own = getattr(own, key[0]) is not None
            document.fault(("sections", own.name, *key) if is_own else key, new.about(fault))


def _broken(old: Section, new: Section) -> Iterator[tuple[tuple[str, ...], Message]]:
    if has_teams(old.settings) != has_teams(new.settings):
        mixed = msg(
            "A round is paired, so the rules cannot change between teams and single players. "
            "Take the rounds back first, with `{remedy}`.",
            remedy=action("unpair"),
        )
        yield ("rules",), mixed
    elif has_teams(old.settings):
        was, now = old.settings.teams, new.settings.teams
        boards = range(1, was.boards + 1)
        changed = {
            "boards": was.boards != now.boards,
            "board_colors": any(was.color_on(board) is not now.color_on(board) for board in boards),
            "column": fold(was.column) != fold(now.column),
            "order": was.order != now.order and _numbering(old) != _numbering(new),
        }
        for key in filter(changed.get, changed):
            fixed = msg(
                "The matches that are paired rest on `{key}`, so it cannot change. "
                "Take the rounds back first, with `{remedy}`.",
                key=key,
                remedy=action("unpair"),
            )
            yield ("teams", key), fixed


def _numbering(section: Section) -> list[str]:
    return [team.name for team in teams_of(section)]
