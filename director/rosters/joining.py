"""A player joins a team, or starts a late one."""

from dataclasses import replace
from difflib import get_close_matches

from swissopt.director.entries.bye_policy import SCORING_BYES
from swissopt.director.entries.guards import require_taking_part, round_in_play, takes_part
from swissopt.director.entries.players import (
    Entered,
    add_player,
    append_player,
    first_round_for,
    require_enterable,
    section_for,
)
from swissopt.director.entries.short_teams import shortage
from swissopt.director.entries.typed_entry import typed_team
from swissopt.director.rosters.cells import team_named, with_place
from swissopt.director.teams.entrants import Entrant, as_entrant
from swissopt.director.teams.lookup import find_team, sections_with_teams
from swissopt.formats.store import Outcome, State
from swissopt.models.entries import with_column_text
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, action, msg, one_of, sentences, warning
from swissopt.models.players import Player, fold
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section, section_of
from swissopt.models.teams.rosters import team_name, teams_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.sections import find_section
from swissopt.systems.event.matches import has_teams, team_sections


def enter(
    state: State,
    entry: Player,
    section: str | None = None,
    first_round: int | None = None,
    missed: PlayerOutcome | None = None,
    team: str | None = None,
    board: int | None = None,
) -> Outcome[Entered]:
    """Enter a player in any event, and say if their team is still short."""
    before = state.tournament
    state, entered, messages = enter_row(state, entry, section, first_round, missed, team)
    after, player = state.tournament, entered.player
    home = section_of(after, player.id)
    if board is not None:
        sections_with_teams(after, home.name or None)  # which refuses where players are paired
        after = with_place(after, player.id, board)
    if not player.requested_bye(number := max(player.first_round, home.coming)):
        messages += tuple(shortage(before, after, player, number))
    return Outcome(state.with_tournament(after), entered._replace(player=after.by_id[player.id]), messages)


def enter_row(
    state: State,
    entry: Player,
    section: str | None,
    first_round: int | None,
    missed: PlayerOutcome | None = None,
    team: str | None = None,
) -> Outcome[Entered]:
    """Where teams play, `team` or else the entry's own cell names the player's."""
    tournament = state.tournament
    if team is None and not team_sections(tournament):
        return add_player(state, entry, section, first_round, missed)
    require_enterable(state, entry)
    home = _home(tournament, entry, section, team)
    if not has_teams(home.settings):
        if team is not None:
            sections_with_teams(tournament, home.name or None)  # which says that players are paired here
        return add_player(state, entry, section, first_round, missed)
    name = _team_name(home, entry, team)
    entry = with_column_text(entry, home.settings.teams.column, name)
    if known := team_named(home, name):
        return _join(state, entry, as_entrant(home, known), first_round, missed)
    outcome = add_player(state, entry, home.name or None, first_round, missed)
    return outcome._replace(messages=(_new_team(home, name, outcome.value.player), *outcome.messages))


def in_step_with(team: Entrant, player: Player) -> Player:
    """Return a newcomer with the team's own byes and last round, so that they never play for it alone."""
    ranked = team.ranked
    first = max(player.first_round, ranked.first_round)
    own = {number: PlayerOutcome.ABSENT for number, _ in player.byes}
    byes = own | {number: kind for number, kind in ranked.byes if number >= max(first, team.section.coming)}
    ends = [last for last in (player.last_round, ranked.last_round) if last is not None]
    return replace(
        player, first_round=first, last_round=min(ends, default=None), byes=tuple(sorted(byes.items()))
    )


def _join(
    state: State, entry: Player, team: Entrant, first_round: int | None, missed: PlayerOutcome | None
) -> Outcome[Entered]:
    """The team keeps its score, so a newcomer gets nothing for the rounds before."""
    section = team.section
    in_play = round_in_play(section)
    can_step_in = bool(in_play and any(takes_part(state.tournament.by_id[p], in_play) for p in team.ids))
    first = first_round_for(section, entry, first_round, can_step_in)
    entry = in_step_with(team, replace(entry, first_round=first))
    require_taking_part(team, entry.first_round)
    state, player, messages = append_player(state, section, entry)
    if missed in SCORING_BYES:
        unused = warning(
            "{name} joins a team that is already entered, so {missed} changes nothing. A team gets a bye for "
            "a round that it missed with `{remedy}`.",
            name=entry.name,
            missed=Argument("missed"),
            remedy=team.step("bye", round=...),
        )
        messages += (unused,)
    return Outcome(state, Entered(player, {}), messages)


def _home(tournament: Tournament, entry: Player, section: str | None, team: str | None) -> Section:
    """A team that only one section has says where the player plays."""
    if section is not None:
        return find_section(tournament, section)
    sections = team_sections(tournament)
    homes = [each for each in sections if team_named(each, team or team_name(entry, each.settings.teams))]
    return homes[0] if len(homes) == 1 else section_for(tournament, entry, None)


def _team_name(section: Section, entry: Player, typed: str | None) -> str:
    """Return the name as the list spells it. Part of a name is a new one, as Athens is beside Athens B."""
    text = team_name(entry, section.settings.teams) if typed is None else typed
    if not text.strip():
        raise InputError(
            msg(
                "Say for which team {name} plays, with {team}. `{remedy}` lists the teams.",
                name=entry.name,
                team=Argument("team"),
                remedy=action("rosters"),
            )
        )
    if known := team_named(section, text):
        return known.name
    return find_team(section, text).name if typed and typed.strip().isdecimal() else typed_team(text)


def _new_team(section: Section, name: str, player: Player) -> Message:
    names = {fold(team.name): team.name for team in teams_of(section)}
    near = (
        get_close_matches(fold(name), names, cutoff=0.75) or [key for key in names if fold(name) in key][:3]
    )
    new = warning("{team} is a new team.", team=name)
    if not near:
        return new
    meant = msg(
        "If you meant {teams}, use `{remedy}`.",
        teams=one_of(names[key] for key in near),
        remedy=action("move", player=player.id, team=names[near[0]] if len(near) == 1 else ...),
    )
    return sentences(new, meant)
