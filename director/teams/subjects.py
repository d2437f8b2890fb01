"""Find whom a question is about: a player or, in a team event, a team."""

from contextlib import suppress
from typing import NamedTuple

from swissopt.director.entries.lookup import find_opponent, find_player
from swissopt.director.teams.lookup import find_team
from swissopt.models.errors import InputError
from swissopt.models.messages import msg, one_of, sentences
from swissopt.models.players import fold
from swissopt.models.sections import Section, sections_of
from swissopt.models.teams.rosters import Team, stand_in, teams_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams

_Found = list[tuple[Section, Team]]


class Subject(NamedTuple):
    """A team's id holds only within its section, so one of its players stands for it."""

    player: str
    team: str | None = None  # if the question is about the whole team, the text that names it alone

    @property
    def reference(self) -> str:
        """The text that finds this subject again."""
        return self.team or self.player


def team_reference(section: Section, team: Team) -> str:
    return f"{section.name}/{team.name}" if section.name else team.name


def find_subject(tournament: Tournament, text: str, beside: Subject | None = None) -> Subject:
    """Try a team's whole name, then the players, and then a team's number or a part of its name.

    `beside` is the one whose opponent is sought. Its section comes first, and beside a team so do the teams.
    """
    sections = [section for section in sections_of(tournament) if has_teams(section.settings)]
    if not sections:
        return Subject(find_player(tournament, text).id)
    own = [section for section in sections if beside and beside.player in section.ids]
    near = _fitting(own, text) if beside and beside.team else []
    if found := _named(own, text) or _named(sections, text) or near:
        return _only(found, text)
    try:
        return Subject(find_player(tournament, text).id)
    except InputError as no_player:
        if found := _fitting(own, text) or _fitting(sections, text):
            return _only(found, text)
        try:
            find_team((own or sections)[0], text)
        except InputError as no_team:
            raise InputError(sentences(no_team.message, no_player.message)) from None
        raise


def find_rival(tournament: Tournament, text: str, subject: Subject) -> Subject | None:
    """Return the opponent that is asked about, or None for the word "bye"."""
    if fold(text) == "bye" and find_opponent(tournament, text) is None:
        return None
    return find_subject(tournament, text, subject)


def _named(sections: list[Section], text: str) -> _Found:
    teams = ((section, team) for section in sections for team in teams_of(section))
    return [(s, team) for s, team in teams if fold(text) in (fold(team.name), fold(team_reference(s, team)))]


def _fitting(sections: list[Section], text: str) -> _Found:
    found = []
    for section in sections:
        with suppress(InputError):
            found.append((section, find_team(section, text)))
    return found


def _only(found: _Found, text: str) -> Subject:
    references = [team_reference(*each) for each in found]
    if len(found) > 1:
        raise InputError(
            msg(
                "{text!r} fits teams in several sections. Write {teams}.", text=text, teams=one_of(references)
            )
        )
    return Subject(stand_in(*found[0]), references[0])
