"""Find the team that a director or a captain means."""

from collections.abc import Sequence
from difflib import get_close_matches

from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, action, all_of, msg, one_of, sentences
from swissopt.models.players import fold
from swissopt.models.sections import Section, sections_of
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.sections import find_section
from swissopt.systems.event.matches import has_teams, teams_by_player

_MOST_LISTED = 8


def sections_with_teams(tournament: Tournament, name: str | None = None) -> list[Section]:
    """Return the named section, or every one, whose entrants are teams. Refuse if there is none."""
    asked = sections_of(tournament) if name is None else [find_section(tournament, name)]
    if found := [section for section in asked if has_teams(section.settings)]:
        return found
    raise InputError(
        msg(
            "The rules {rules!r} pair players, not teams. A team event has rules such as {team_rules!r}.",
            rules=next((section.settings.rules for section in asked), tournament.settings.rules),
            team_rules="fide-team",
        )
    )


def find_team(section: Section, text: str) -> Team:
    """Return the team with that name, or that pairing number, or the only name that has those words."""
    return _find([section], text)[1]


def locate_team(tournament: Tournament, text: str, section: str | None = None) -> tuple[Section, Team]:
    """Return a team and its section, which needs naming only if several sections have such a team."""
    return _find(sections_with_teams(tournament, section), text)


def refuse_team_as_player(tournament: Tournament, text: str) -> None:
    """A team's name may be part of its players' names, or none of them has it, so say what is missing."""
    for team in teams_by_player(tournament).values():
        if fold(team.name) == fold(text) and text.strip() not in tournament.by_id:
            raise InputError(
                msg(
                    "{team} is a team. For all of it, give {argument}. For one player, give their id.",
                    team=team.name,
                    argument=Argument("team", team.name),
                )
            )


def _find(sections: Sequence[Section], text: str) -> tuple[Section, Team]:
    wanted = fold(text)
    teams = [(section, team) for section in sections for team in teams_of(section)]
    tiers = [[each for each in teams if fold(each[1].name) == wanted]]
    if wanted.isdigit():  # a bare number is a pairing number, and not a part of a name
        tiers.append([each for each in teams if each[1].id == wanted])
    elif words := wanted.split():
        tiers.append([each for each in teams if all(word in fold(each[1].name) for word in words)])
    for found in tiers:
        if len(found) == 1:
            return found[0]
        if found:
            raise _ambiguous(text, found)
    names = {fold(team.name): team.name for _, team in teams}
    near = [names[name] for name in get_close_matches(wanted, names, cutoff=0.6)]
    hint = (
        msg("Did you mean {teams}?", teams=one_of(near))
        if near
        else msg("`{remedy}` lists the teams.", remedy=action("rosters"))
    )
    raise InputError(sentences(msg("No team has the name or number {text!r}.", text=text), hint))


def _ambiguous(text: str, found: Sequence[tuple[Section, Team]]) -> InputError:
    sections = list(dict.fromkeys(section.name for section, _ in found))
    if len(sections) > 1:
        return InputError(
            msg(
                "{text!r} fits teams in several sections: {sections}. Say which with `{argument}`.",
                text=text,
                sections=all_of(sections),
                argument=Argument("section"),
            )
        )
    return InputError(
        msg(
            "{text!r} fits several teams, such as {teams}. Give the number or more of the name.",
            text=text,
            teams=all_of([team.name for _, team in found[:_MOST_LISTED]]),
        )
    )
