"""The prizes of an event or of one section, and what they still wait for. Importing this loads pandas."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from swissopt.models.messages import Message, joined, msg, plural, sentences
from swissopt.models.players import fold
from swissopt.models.prizes import Prize
from swissopt.models.progress import describe_game, unfinished_rounds
from swissopt.models.school_teams import SchoolTeams
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.prizes.awards import Awards, Field, awards_of
from swissopt.scoring.prizes.lists import listed
from swissopt.scoring.school_teams import TeamStandings
from swissopt.scoring.sections import find_section
from swissopt.systems.event.length import last_round
from swissopt.systems.event.ranking import standings_of
from swissopt.systems.event.school_teams import school_teams_of
from swissopt.systems.registry import system_of


def prizes_of(tournament: Tournament, section: str | None = None) -> Awards:
    """Share out the prizes as the standings are now: all of them, or those of the section named."""
    alone = None if section is None else find_section(tournament, section)
    awards = Awards()
    if tournament.settings.prizes:
        standings = standings_of(tournament, section=section)
        awards = awards_of(tournament, alone, standings, _field(tournament), partial(_teams, tournament))
    return _marked(awards, sections_of(tournament) if alone is None else [alone])


def _field(tournament: Tournament) -> Field:
    """A team is one entry, and a house player is none."""
    entries, of_teams = Counter[str | None](), set()
    for section in sections_of(tournament):
        system, name = system_of(section.settings), fold(section.name)
        entries[name] = sum(not entrant.house for entrant in system.entrants(section).entrants)
        if system.basis.for_teams:
            of_teams.add(name)
    entries[None] = entries.total()
    return Field(entries, of_teams)


def _teams(tournament: Tournament, prize: Prize, section: str | None) -> TeamStandings:
    """Rank the teams on the event's terms, with the prize's own column and number of scorers."""
    terms = tournament.settings.school_teams or SchoolTeams(prize.teams)
    terms = replace(
        terms, column=prize.teams, top=prize.scorers or terms.top, across_sections=section is None
    )
    return school_teams_of(tournament, terms, section)


def _marked(awards: Awards, sections: Sequence[Section]) -> Awards:
    """Say why the awards are provisional, if they are, and in which sections they are final all the same."""
    reasons = [list(_awaited(section)) for section in sections]
    if not any(reasons):
        return awards
    if all(reason == reasons[0] for reason in reasons):
        return replace(awards, why_provisional=sentences(*reasons[0]))
    pairs = list(zip(sections, reasons, strict=True))
    final = tuple(section.name for section, reason in pairs if not reason)
    parts = [section.about(sentences(*reason)) for section, reason in pairs if reason]
    if named := list(filter(None, final)):
        parts.append(
            plural(
                "The prizes of section {names} are final.",
                "The prizes of sections {names} are final.",
                len(named),
                names=listed(named),
            )
        )
    return replace(awards, why_provisional=sentences(*parts), final_sections=final)


def _awaited(section: Section) -> Iterator[Message]:
    if unplayed := _unplayed(section):
        yield unplayed
    postponed = [
        msg("round {round}, {game}", round=round_.number, game=describe_game(section.tournament, game))
        for round_ in section.rounds
        for game in round_.postponed_games
    ]
    if postponed:
        yield plural(
            "These prizes are provisional until a postponed game has its result: {games}.",
            "These prizes are provisional until {count} postponed games have their results: {games}.",
            len(postponed),
            games=joined(postponed, "; "),
        )


def _unplayed(section: Section) -> Message | None:
    paired, planned = len(section.rounds), last_round(section)
    if unfinished := unfinished_rounds(section.tournament):
        return msg("These prizes are provisional: round {round} is not finished.", round=unfinished[0].number)
    if is_decided := system_of(section.settings).basis.is_decided:
        return (
            None
            if is_decided(section)
            else msg("These prizes are provisional: a final is still to be decided.")
        )
    if planned is None:
        return msg(
            "These prizes are provisional: tournament.toml does not say how many rounds there are."
        ).in_forms(msg("These prizes are provisional: Settings does not give the number of rounds."))
    if paired < planned:
        return msg(
            "These prizes are provisional: round {round} of {rounds} is still to be played.",
            round=paired + 1,
            rounds=planned,
        )
    return None
