"""Why: a player's reasons, the verdict on any other game, and a round as a whole.

An answer may take a solve, so the page comes at once and its script then asks for the parts.
"""

from contextlib import suppress
from typing import NamedTuple

from starlette.responses import Response

from swissopt.api.walkthroughs import Question, sum_up, walk_through
from swissopt.desk.screen import Screen
from swissopt.desk.visit import Visit
from swissopt.director.entries.lookup import name_words
from swissopt.director.progress import sections_to_pair
from swissopt.director.teams.subjects import find_rival, find_subject, team_reference
from swissopt.formats.store import MemoryStore
from swissopt.models.errors import InputError, SwissoptError
from swissopt.models.messages import Message, msg
from swissopt.models.players import Player, fold
from swissopt.models.sections import Section, section_of, sections_of
from swissopt.models.teams.rosters import teams_of
from swissopt.models.tournament import Tournament
from swissopt.reports.labels import NO_SECTION, sides
from swissopt.reports.walkthrough.rounds import DeadEnd
from swissopt.scoring.sections import find_section
from swissopt.systems.event.matches import has_teams

screen = Screen("why", label=msg("Why"), order=40, operations={"explain": "why"})

_MOST_CHOICES = 40


class _Asked(NamedTuple):
    """As much of a request as could be understood, which is enough to keep the page's controls."""

    section: Section
    question: Question
    refusal: Message | None = None
    choices: tuple[Player, ...] = ()  # those whom an unclear name may mean


@screen.get()
def page(visit: Visit) -> Response:
    return visit.page("why.html")


@screen.get("answer")
def answer(visit: Visit) -> Response:
    if not visit.tournament.players:
        return visit.fragment("messages.html", messages=[msg("There is nobody to ask about yet.")])
    asked, found = _read(visit), None
    if asked.refusal is None:
        try:
            found = visit.compute(walk_through, MemoryStore(visit.state), asked.question)
        except SwissoptError as error:
            asked = asked._replace(refusal=error.message)
    tournament, section = visit.tournament, asked.section
    return visit.fragment(
        "why_answer.html",
        **asked._asdict(),
        found=None if isinstance(found, DeadEnd) else found,
        stuck=found if isinstance(found, DeadEnd) else None,
        sections={each.name: each.name or NO_SECTION for each in sections_of(tournament)},
        last=section.coming if _can_pair(tournament, section) else len(section.rounds),
        players=tournament.seeding,
        teams=_references(section),
        sides=sides(section.tournament),
    )


@screen.get("round")
def whole_round(visit: Visit) -> Response:
    asked = _read(visit)
    try:
        found = visit.compute(sum_up, MemoryStore(visit.state), asked.question)
    except SwissoptError as error:
        return visit.fragment("messages.html", messages=[error.message])
    dead_ends = [part for part in found if isinstance(part, DeadEnd)]
    summaries = [part for part in found if not isinstance(part, DeadEnd)]
    return visit.fragment(
        "why_round.html", dead_ends=dead_ends, summaries=summaries, teams=_references(asked.section)
    )


def _read(visit: Visit) -> _Asked:
    tournament, typed = visit.tournament, ""
    section = sections_of(tournament)[0]
    question = Question(section.name, everybody=bool(visit.text("all")))
    try:
        question = question._replace(round=visit.number("round") or None)
        if typed := visit.text("player"):
            subject = find_subject(tournament, typed)
            section = section_of(tournament, subject.player)
            question = question._replace(player=subject.reference, section=section.name)
            if typed := visit.text("other") or visit.text("why_not"):
                rival = find_rival(tournament, typed, subject)
                question = question._replace(why_not=rival.reference if rival else "bye")
        elif "section" in visit.query:
            section = find_section(tournament, visit.text("section"))
            question = question._replace(section=section.name)
    except InputError as error:
        choices = _called(tournament, typed)
        refusal = msg("Several players fit {text!r}. Choose one, or type more.", text=typed)
        return _Asked(section, question, refusal if choices[1:] else error.message, choices)
    return _Asked(section, question)


def _references(section: Section) -> dict[str, str]:
    """Links name a team in words, since its id may also be a player's. A section of players has none."""
    return (
        {team.id: team_reference(section, team) for team in teams_of(section)}
        if has_teams(section.settings)
        else {}
    )


def _called(tournament: Tournament, typed: str) -> tuple[Player, ...]:
    words = name_words(typed)
    found = (p for p in tournament.seeding if words and all(word in fold(p.name) for word in words))
    return tuple(found)[:_MOST_CHOICES]


def _can_pair(tournament: Tournament, section: Section) -> bool:
    with suppress(SwissoptError):
        return bool(sections_to_pair(tournament, section.name)[0])
    return False
