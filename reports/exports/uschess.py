"""Decide what goes into a US Chess rating report, and whether it can be written yet."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from swissopt.director.audit.corrections import Ledger
from swissopt.director.audit.records import pairings_of
from swissopt.formats.store import State
from swissopt.formats.uschess.crosstable import Crosstable, Venue, crosstables
from swissopt.formats.uschess.requirements import is_unrated, person, report_faults, shared_id
from swissopt.formats.uschess.writer import report_files
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Argument, Message, Warn, action, itemized, joined, msg, warning
from swissopt.models.players import Player, fold
from swissopt.models.progress import describe_game, paired_round
from swissopt.models.rounds import Game, PlayerOutcome, Result
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.length import last_round

_UNEVEN = (Result.BOTH_LOSE, Result.WHITE_DRAWS_BLACK_LOSES, Result.WHITE_LOSES_BLACK_DRAWS)

Games = Sequence[tuple[int, Game]]  # each with its round


class UsChessReport(NamedTuple):
    tables: list[Crosstable]
    files: dict[str, bytes]


def us_chess_report(state: State, provisional: bool, today: date, warn: Warn) -> UsChessReport:
    """Return the report of every rated section, or raise an error that names all that is in its way."""
    tournament, venue = state.tournament, _venue(state)
    paired_round(tournament, None)
    everything = crosstables(tournament, venue)
    rated = {table.section.name for table in everything if not is_unrated(table.section.settings)}
    games = [(r.number, g) for r in tournament.rounds for g in r.games if venue(r.number, g) in rated]
    unfinished = [(n, game) for n, game in games if PlayerOutcome.PENDING in game.result.outcomes]
    tables = [table for table in everything if table.section.name in rated and _has_games(table)]
    _require_ready(tournament, tables, () if provisional else unfinished)
    for message in (*_omissions(everything, tables), *_remarks(tournament, games, unfinished)):
        warn(message)
    return UsChessReport(tables, report_files(tournament.settings, tables, today, warn))


def _venue(state: State) -> Venue:
    """A game between players who are now in different sections belongs where its round's record has it."""
    tournament, sections = state.tournament, sections_of(state.tournament)
    home = {player: section.name for section in sections for player in section.ids}
    names = {fold(section.name): section.name for section in sections}

    @cache
    def homes_then(number: int) -> dict[str, str]:
        return {
            game.white: names[key]
            for then in pairings_of(state, number, Ledger(state).records)
            for game in then.published.games
            if (white := then.tournament.by_id.get(game.white)) and (key := fold(white.section)) in names
        }

    mixed = {r.number for r in tournament.rounds if any(home[g.white] != home[g.black] for g in r.games)}
    return lambda n, game: (homes_then(n) if n in mixed else home).get(game.white, home[game.white])


def _has_games(table: Crosstable) -> bool:
    return any(cell.opponent for row in table.cells.values() for cell in row.values())


def _require_ready(tournament: Tournament, tables: Sequence[Crosstable], awaited: Games) -> None:
    # Those who are still playing will need their ids too, so that one run names every fault.
    playing = {player for _, game in awaited for player in (game.white, game.black)}
    needed = playing | {player.id for table in tables for player in table.players}
    reported = {table.section.name for table in tables}
    sections = [each for each in sections_of(tournament) if each.name in reported or each.ids & playing]
    players = [player for player in tournament.players if player.id in needed]
    faults = report_faults(tournament.settings, sections, players) if sections else []
    faults += (fault for table in tables for fault in _namesakes(table))
    heading = msg("The US Chess rating report cannot be written yet:")
    if awaited:
        waiting = [msg("{game} has no result.", game=game) for game in _labels(tournament, awaited)]
        remedy = msg(
            "Enter the results with `{remedy}`, or add {flag} for a report without those games.",
            remedy=action("record"),
            flag=Argument("provisional", True),
        )
        raise (InputError if faults else OutOfTurnError)(itemized(heading, [*faults, *waiting], remedy))
    if faults:
        raise InputError(itemized(heading, faults))
    if not tables:
        raise InputError(
            msg("There is no game to rate. Forfeits do not count, nor do sections with `rated = false`.")
        )


def _namesakes(table: Crosstable) -> Iterator[Message]:
    """Entries with one name and id pass for a re-entry, unless both have a game in the same round."""
    seated: dict[tuple[str, str, int], Player] = {}
    for player in table.players:
        rounds = (number for number, cell in table.cells[player.id].items() if cell.opponent)
        holders = [seated.setdefault((player.uscf_id, person(player), n), player) for n in rounds]
        if player.uscf_id:
            yield from (shared_id(other, player) for other in dict.fromkeys(holders) if other is not player)


def _omissions(everything: Sequence[Crosstable], tables: Sequence[Crosstable]) -> Iterator[Message]:
    reported = {table.section.name for table in tables}
    listed = {player.id for table in tables for player in table.players}
    for section, _, rounds, _ in everything:
        if is_unrated(section.settings):
            yield section.about(msg("It is not rated, and is left out of the report."))
        elif section.name not in reported:
            yield section.about(warning("It has no game to rate, and is left out of the report."))
        else:
            if rounds < (last := last_round(section) or rounds):
                early = warning(
                    "This report is provisional: it ends with round {round} of {last}.",
                    round=rounds,
                    last=last,
                )
                yield section.about(early)
            if idle := [player.name for player in section.entrants if player.id not in listed]:
                yield section.about(msg("Left out, with no game to rate: {names}.", names=joined(idle, "; ")))


def _remarks(tournament: Tournament, games: Games, unfinished: Games) -> Iterator[Message]:
    played = [(number, game) for number, game in games if game.result.outcomes[0].played]
    unrated = [(number, game) for number, game in played if not game.rated]
    uneven = [(number, game) for number, game in played if game.rated and game.result in _UNEVEN]
    for heading, some in (
        (warning("This report is provisional. It gives these unfinished games as unplayed:"), unfinished),
        (
            warning("These games are not rated, so the report gives them as forfeits or half-point byes:"),
            unrated,
        ),
        (
            warning("The two sides' results do not add up in these games. Check them after the upload:"),
            uneven,
        ),
    ):
        if some:
            yield itemized(heading, _labels(tournament, some))


def _labels(tournament: Tournament, games: Games) -> Iterator[Message]:
    for number, game in games:
        yield msg("Round {round}, {game}", round=number, game=describe_game(tournament, game))
