"""A team's line-up for a round that is still to be paired."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from swissopt.director.entries.guards import coming_round, require_planned
from swissopt.director.entries.lookup import describe_player
from swissopt.director.teams.lookup import locate_team
from swissopt.director.teams.typed_line_up import cut_short, out_of_order, read_line_up
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import action, msg, sentences
from swissopt.models.sections import Section, section_argument
from swissopt.models.teams.handed_in import EMPTY, HandedIn
from swissopt.models.teams.line_ups import LineUp, handed_in, line_up_faults, planned_line_up
from swissopt.models.teams.rosters import Team
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import system_of


class ComingLineUp(NamedTuple):
    round: int
    team: Team
    section: Section
    line_up: LineUp  # as the pairing would seat it now
    is_handed_in: bool

    @property
    def is_kept(self) -> bool:
        """Whether there is a line-up to take back, even one that can no longer be played."""
        return handed_in(self.section, self.team, self.round) is not None

    @property
    def has_match(self) -> bool:
        return _has_match(self.section, self.team, self.round)


def is_coming(tournament: Tournament, text: str, number: int | None, name: str | None) -> bool:
    """Whether a team's round is still to be paired. Without a number, that holds only before round 1."""
    section, _ = locate_team(tournament, text, name)
    return (1 if number is None else number) >= section.coming


def coming_line_up(state: State, text: str, number: int | None, name: str | None) -> Outcome[ComingLineUp]:
    section, team, number = _locate(state.tournament, text, number, name)
    faults = line_up_faults(section, team, number)
    is_used = handed_in(section, team, number) is not None and not faults
    planned = planned_line_up(section, team, number)
    empty = [None] * (section.settings.teams.boards - len(planned))
    return Outcome(state, ComingLineUp(number, team, section, [*planned, *empty], is_used), tuple(faults))


def hand_in(
    state: State, text: str, players: Sequence[str | None], number: int | None, name: str | None
) -> Outcome[ComingLineUp]:
    """Keep a line-up for the pairing, in place of any earlier one for that round."""
    section, team, number = _locate(state.tournament, text, number, name)
    if not _has_match(section, team, number):
        raise InputError(msg("{team} does not play in round {round}.", team=team.name, round=number))
    wanted = read_line_up(state.tournament, section, team, players)
    _require_available(section, team, number, wanted)
    before = planned_line_up(section, team, number)
    outcome = coming_line_up(with_handed_in(state, section, team, number, wanted), text, number, name)
    return outcome._replace(messages=(*cut_short(team, before, len(players)), *out_of_order(team, wanted)))


def cancel_line_up(state: State, text: str, number: int | None, name: str | None) -> Outcome[ComingLineUp]:
    """Take back what was handed in for a round, by default the next."""
    section, team, number = _locate(state.tournament, text, number, name)
    if handed_in(section, team, number) is None:
        raise InputError(
            msg("{team} has handed in no line-up for round {round}.", team=team.name, round=number)
        )
    return coming_line_up(with_handed_in(state, section, team, number, None), text, number, name)


def with_handed_in(state: State, section: Section, team: Team, number: int, line_up: LineUp | None) -> State:
    """Return the state with this as the team's line-up for a round, or with None without one."""
    settings = state.tournament.settings
    kept = [
        each for each in settings.line_ups if each.round != number or not each.is_of(team.name, section.name)
    ]
    if line_up is not None:
        kept.append(HandedIn(number, team.name, tuple(player or EMPTY for player in line_up), section.name))
    return state.with_tournament(replace(state.tournament, settings=replace(settings, line_ups=tuple(kept))))


def _locate(
    tournament: Tournament, text: str, number: int | None, name: str | None
) -> tuple[Section, Team, int]:
    section, team = locate_team(tournament, text, name)
    number = coming_round(section, number)
    require_planned(section, number)
    return section, team, number


def _has_match(section: Section, team: Team, number: int) -> bool:
    drawn = system_of(section.settings).drawn(section, number)
    return bool(team.available(number)) and (not drawn or any(team.id in match for match in drawn))


def _require_available(section: Section, team: Team, number: int, wanted: LineUp) -> None:
    if not any(wanted):
        raise InputError(
            msg(
                "That line-up would leave the match without a game. If {team} does not play, use `{remedy}`.",
                team=team.name,
                remedy=action("bye", team=team.name, round=number, kind="zero", **section_argument(section)),
            )
        )
    for player in team.roster:
        if player.id in wanted and player not in team.available(number):
            away = msg("{player} is away in round {round}.", player=describe_player(player), round=number)
            if player.requested_bye(number):
                back = action("bye", player=player.id, round=number, cancel=True)
            elif number >= player.first_round:
                back = action("return_player", player=player.id)
            else:
                raise InputError(away)
            raise InputError(sentences(away, msg("To let them play, first use `{remedy}`.", remedy=back)))
