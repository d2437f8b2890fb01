"""Write a player's team and board into the entry list, and keep the settings in step with the teams."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from swissopt.director.entries.lookup import with_players
from swissopt.models.entries import with_column_text
from swissopt.models.messages import Message, msg
from swissopt.models.players import Player, fold
from swissopt.models.sections import Section, section_of
from swissopt.models.settings import Settings
from swissopt.models.teams.rosters import Team, board_number, team_of, teams_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import team_sections


def team_named(section: Section, name: str) -> Team | None:
    return next((team for team in teams_of(section) if fold(team.name) == fold(name)), None)


def with_cells(tournament: Tournament, column: str, cells: Iterable[tuple[Player, str]]) -> Tournament:
    """Return the tournament with these texts in a column, under the heading that the list has for it."""
    headings = (heading for player in tournament.players for heading, _ in player.other)
    heading = next((heading for heading in headings if fold(heading) == fold(column)), column)
    return with_players(tournament, [with_column_text(player, heading, text) for player, text in cells])


def with_place(tournament: Tournament, player: str, place: int) -> Tournament:
    """Put a player at that place in their team's order, or last. Those who stood there move down."""
    section = section_of(tournament, player)
    order = [each for each in team_of(section, player).roster if each.id != player]
    order.insert(place - 1, tournament.by_id[player])
    numbers = ((each, str(number)) for number, each in enumerate(order, start=1))
    return with_cells(tournament, section.settings.teams.board_column, numbers)


def with_room_for(tournament: Tournament, claimants: Collection[str]) -> tuple[Tournament, list[Message]]:
    """Move down whoever holds a board number that one of these players now has too."""
    notes = []
    for section in team_sections(tournament):
        settings, moved = section.settings.teams, []
        for team in teams_of(section):
            numbered = [(board, each) for each in team.roster if (board := board_number(each, settings))]
            free = 1
            for board, player in sorted(numbered, key=lambda each: (each[0], each[1].id not in claimants)):
                if board < free:
                    moved.append((player, str(free)))
                    values = {"name": player.name, "board": free, "team": team.name}
                    notes.append(msg("{name} moves down to board {board} of team {team}.", **values))
                free = max(board, free) + 1
        tournament = with_cells(tournament, settings.board_column, moved) if moved else tournament
    return tournament, notes


def with_name_replaced(tournament: Tournament, section: Section, old: str, new: str | None) -> Settings:
    """Return the settings with a team's name changed, or with None taken out, wherever they have it.

    A list that also serves a team of that name in another section keeps the old name beside the new.
    """
    settings, own = tournament.settings, tournament.settings.own_of(section.name)
    namesakes = [s for s in team_sections(tournament) if s.name != section.name and team_named(s, old)]
    rules = (replace(r, teams=_renamed(r.teams, old, new, bool(namesakes))) for r in settings.keep_apart)
    kept = tuple(rule for rule in rules if rule.column or len(rule.players) + len(rule.teams) > 1)
    line_ups = tuple(
        replace(each, team=new) if new and each.is_of(old, section.name) else each
        for each in settings.line_ups
        if new or not each.is_of(old, section.name)
    )
    settings, teams = replace(settings, keep_apart=kept, line_ups=line_ups), section.settings.teams
    is_shared = not own.teams and any(not settings.own_of(each.name).teams for each in namesakes)
    teams = replace(teams, order=_renamed(teams.order, old, new, is_shared))
    return settings.with_own(replace(own, teams=teams)) if own.teams else replace(settings, teams=teams)


def _renamed(names: Sequence[str], old: str, new: str | None, keep_old: bool) -> tuple[str, ...]:
    instead = (new, old if keep_old else None)
    found = (name for each in names for name in (instead if fold(each) == fold(old) else [each]) if name)
    return tuple({fold(name): name for name in found}.values())


def with_stand_in(settings: Settings, old: str, new: str) -> Settings:
    """Where the settings name a team by the player `old`, name it by their teammate `new`."""

    def one(player: str) -> str:
        return new if player == old else player

    def several(players: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(one, players)))

    return replace(
        settings,
        keep_apart=tuple(replace(each, players=several(each.players)) for each in settings.keep_apart),
        virtual_points=tuple(
            replace(each, players=several(each.players)) for each in settings.virtual_points
        ),
        playoffs=tuple(replace(each, players=several(each.players)) for each in settings.playoffs),
        adjustments=tuple(replace(each, player=one(each.player)) for each in settings.adjustments),
        fixed=tuple(replace(b, white=one(b.white), black=b.black and one(b.black)) for b in settings.fixed),
        last_of_group_a=several(settings.last_of_group_a),
    )
