"""Take back the latest round."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from swissopt.director.audit.copies import copy_of_round
from swissopt.director.audit.records import known_when_paired, without
from swissopt.director.progress import chosen_sections, is_in_step, which_section
from swissopt.formats.folder.records import Records, record_text
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import OutOfTurnError
from swissopt.models.messages import Message, action, itemized, joined, msg, sentences, warning
from swissopt.models.outcome_labels import result_label
from swissopt.models.progress import describe_game, paired_round
from swissopt.models.rounds import Game, Round
from swissopt.models.sections import Section, with_round
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import describe_boards, has_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


class Unpaired(NamedTuple):
    round: int
    copy: Path


def unpair_round(state: State, name: str | None = None) -> Outcome[Unpaired]:
    """Remove the latest round, or one section's, which must have no results. A copy is kept."""
    tournament = state.tournament
    sections = _to_take_back(tournament, name)
    number, ids = len(sections[0].rounds), frozenset().union(*(section.ids for section in sections))
    _require_no_results(state, sections)
    copy = copy_of_round(state, number, sections[0].name if len(sections) == 1 else None)
    records = Records(state.archive)
    filing: dict[str, bytes | None] = {records.of(section.name).name(number): None for section in sections}
    tournament = with_round(tournament, ids, Round(number))
    if tournament.rounds[-1] == Round(number):
        tournament = replace(tournament, rounds=tournament.rounds[:-1])
        filing[records.name(number)] = None
    elif shared := records.get(number):
        filing[records.name(number)] = record_text(replace(shared, published=without(shared.published, ids)))
    state = state.with_tournament(tournament).with_documents({**copy, **filing})
    unpaired = Unpaired(number, state.places.document(next(iter(copy))))
    return Outcome(state, unpaired, _numbers_stay(sections) if number == 1 else ())


def _numbers_stay(sections: list[Section]) -> tuple[Message, ...]:
    """Round 1 is mostly taken back for a late team, which would otherwise be seeded last without a word."""
    kept = warning(
        "The teams keep their numbers, and a new team comes last. To number them by rating again, "
        "empty `order` under [teams]."
    ).in_forms(
        warning(
            "The teams keep their numbers, and a new team comes last. To number them by rating again, "
            "empty their list under Pairing numbers in Settings."
        )
    )
    return (kept,) if any(has_teams(section.settings) for section in sections) else ()


def _to_take_back(tournament: Tournament, name: str | None) -> list[Section]:
    sections = chosen_sections(tournament, name)
    number = paired_round(tournament if name is None else sections[0].tournament, None).number
    if name is None and not is_in_step(tournament):
        raise which_section("unpair", [section for section in sections if section.rounds])
    return [section for section in sections if len(section.rounds) == number]


def _require_no_results(state: State, sections: list[Section]) -> None:
    finished: list[Game] = []
    for section in sections:
        # A table writes the forfeits of those who are away as it pairs, and nobody entered those.
        known = known_when_paired(state, len(section.rounds), section)
        written = known.published.games if known.made and not _can_repair(section) else ()
        finished += [game for game in section.rounds[-1].games if game.result and game not in written]
    if finished:
        remedy = sentences(
            msg("To pair around them, use `{remedy}`.", remedy=action("repair"))
            if any(map(_can_repair, sections))
            else None,
            msg(
                "A result that was entered by mistake is removed with `{remedy}`.",
                remedy=action("record", board=..., result=""),
            ),
        )
        heading = msg("Round {round} has results, so it cannot be unpaired:", round=len(sections[0].rounds))
        boards = [
            joined([describe_game(state.tournament, game), result_label(game.result)], ": ")
            for game in finished
            if not game.seat
        ]
        in_matches = (game for game in finished if game.seat)
        boards += [
            label for _, label in describe_boards(state.tournament, len(sections[0].rounds), in_matches)
        ]
        raise OutOfTurnError(itemized(heading, boards, remedy))


def _can_repair(section: Section) -> bool:
    return Feature.REPAIR in system_of(section.settings).supports
