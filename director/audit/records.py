"""What was known when a round was paired."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from swissopt.formats.folder.records import Made, Records, record_name, with_criteria
from swissopt.formats.roster import Roster
from swissopt.formats.sheets.round_file import RoundFile
from swissopt.formats.store import State
from swissopt.models.entries import players_to_pair
from swissopt.models.messages import Message
from swissopt.models.players import Player
from swissopt.models.progress import field_of, paired_round, people_in
from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.tournament import Tournament
from swissopt.systems.event.breaches import round_breaches


class Known(NamedTuple):
    tournament: Tournament  # before the round, less the director's private columns
    published: Round
    made: Made | None  # None if there is no sound record, so that all else comes from the present files
    corrected: bool  # whether an earlier round has changed since
    carried: tuple[int, ...] = ()  # boards that a repair kept, which rest on what was known before it

    @property
    def field(self) -> list[str]:
        """Who was paired. After a repair, that need not be whom the entry list gives."""
        return field_of(self.published)


def known_when_paired(state: State, number: int, records: Records | None = None) -> Known:
    """Return the tournament from which round `number` was paired. Pass `records` to ask about many."""
    tournament = state.tournament
    round_ = paired_round(tournament, number)
    present = tournament.rounds[: number - 1]
    records = records or Records(state.archive)
    if record := records.get(number):
        rounds = tuple(filter(None, records.earlier_rounds(record, present)))
        variant = tournament.settings.variant
        before = Tournament(
            with_criteria(record.settings, variant.objects if variant else ()), record.players, rounds
        )
        if len(rounds) == len(present) and all(i in before.by_id for r in rounds for i in people_in(r)):
            corrected = any(
                then is not now and outcomes_in(then) != outcomes_in(now)
                for then, now in zip(rounds, present, strict=True)
            )
            return Known(before, record.published, record.made, corrected, record.carried)
    return Known(_with_field_of(replace(tournament, rounds=present), round_), round_, None, False)


def breaches_then(known: Known, round_: Round) -> list[Message]:
    """Return the hard constraints that a version of the round breaks, by what was known then."""
    carried = {(game.white, game.black) for game in known.published.games if game.board in known.carried}
    games = tuple(game for game in round_.games if (game.white, game.black) not in carried)
    return round_breaches(known.tournament, replace(round_, games=games))


def outcomes_in(round_: Round) -> dict[tuple[str, str], str]:
    """What counts in a round, by White and Black: not the board numbers, nor an absence written out."""
    games = {(game.white, game.black): game.result.value for game in round_.games}
    return games | {
        (bye.player, ""): bye.kind.value for bye in round_.byes if bye.kind is not PlayerOutcome.ABSENT
    }


def entered_in(player: Player, number: int) -> Player:
    """Return the player without whatever keeps them out of that round."""
    gone = player.last_round is not None and player.last_round < number
    return replace(
        player,
        first_round=min(player.first_round, number),
        last_round=None if gone else player.last_round,
        byes=tuple(bye for bye in player.byes if bye[0] != number),
    )


def copy_of_round(state: State, number: int) -> dict[str, bytes]:
    """Return the documents that keep a round, and then its record, under an unused name in `unpaired/`."""
    copies, place = {}, state.places.round(number)
    if isinstance(place, Path) and number in state.round_files:
        copies[place.suffix] = state.round_files[number]
    elif number <= len(state.tournament.rounds):
        roster = Roster(state.tournament.players)
        copies[".csv"] = RoundFile.blank(f"{number:02}.csv").render(
            state.tournament.rounds[number - 1], roster
        )
    if record_name(number) in state.archive:
        copies[".known.json"] = state.archive[record_name(number)]
    taken = {name.partition(".")[0] for name in state.archive}
    stem = next(stem for n in count(1) if (stem := f"unpaired/{number:02}-{n}") not in taken)
    return {stem + suffix: data for suffix, data in copies.items()}


def _with_field_of(before: Tournament, round_: Round) -> Tournament:
    """Change the entry list so that it gives the field of that round."""
    field, number = set(field_of(round_)), round_.number
    kinds = {bye.player: bye.kind for bye in round_.byes}

    def as_in_round(player: Player) -> Player:
        if player.id in field:
            return entered_in(player, number)
        if not player.is_entered(number):
            return player
        byes = dict(player.byes) | {number: kinds.get(player.id, PlayerOutcome.ABSENT)}
        return replace(player, byes=tuple(sorted(byes.items())))

    before = replace(before, players=tuple(map(as_in_round, before.players)))
    spare = field.difference(players_to_pair(before))  # house players whom parity would leave out
    return replace(
        before, players=tuple(replace(p, house=False) if p.id in spare else p for p in before.players)
    )
