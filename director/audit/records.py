"""What was known when a round was paired.

Sections that were paired together share the round's record. One that was paired alone has its own.
"""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.acceleration import with_group_a_as_recorded
from swissopt.formats.folder.records import Made, Record, Records, with_criteria
from swissopt.formats.store import State
from swissopt.models.entries import players_to_pair
from swissopt.models.messages import Message
from swissopt.models.players import Player
from swissopt.models.progress import field_of, paired_round, people_in
from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.breaches import round_breaches


class Known(NamedTuple):
    """One pairing of a round, which covers some of the sections or all of them."""

    tournament: Tournament  # before the round, less the director's private columns
    published: Round
    made: Made | None  # None if there is no sound record, so that all else comes from the present files
    corrected: bool  # whether an earlier round has changed since
    carried: tuple[int, ...] = ()  # boards that a repair kept, which rest on what was known before it
    others: frozenset[str] = frozenset()  # the players of the sections that it does not cover

    @property
    def field(self) -> list[str]:
        """Who was paired. After a repair, that need not be whom the entry list gives."""
        return field_of(self.published)

    @property
    def sections(self) -> list[Section]:
        """The sections that it covers, as they stood before the round."""
        return [s for s in sections_of(self.tournament, self.published.number - 1) if s.ids - self.others]


def known_when_paired(state: State, number: int, section: Section | None = None) -> Known:
    """Return what a section's round was paired from. With no section, that of the first to be covered."""
    paired_round(section.tournament if section else state.tournament, number)
    pairings = pairings_of(state, number, Records(state.archive))
    return next(known for known in pairings if section is None or section.ids - known.others)


def pairings_of(state: State, number: int, records: Records) -> list[Known]:
    """Return a pairing for each section that has its own record of a round, and one for all the rest."""
    tournament, found = state.tournament, []
    everyone, rest, is_shared = frozenset(tournament.by_id), set[str](), False
    for section in sections_of(tournament):
        if len(section.rounds) < number:
            continue
        if own := _recorded(section.tournament, number, records.of(section.name), everyone - section.ids):
            found.append(own)
        else:
            rest, is_shared = rest | section.ids, True
    if is_shared or not found:
        others = everyone - rest
        found.append(
            _recorded(tournament, number, records, others) or _unrecorded(tournament, number, others)
        )
    return found


def without(round_: Round, players: frozenset[str]) -> Round:
    """Return a round without these players' rows."""
    games = tuple(game for game in round_.games if game.white not in players)
    return Round(round_.number, games, tuple(bye for bye in round_.byes if bye.player not in players))


def breaches_then(known: Known, round_: Round) -> list[Message]:
    """Return the hard constraints that a version of the round breaks, by what was known then."""
    carried = {(game.white, game.black) for game in known.published.games if game.board in known.carried}
    games = tuple(game for game in round_.games if (game.white, game.black) not in carried)
    return round_breaches(known.tournament, replace(round_, games=games), known.sections)


def _recorded(tournament: Tournament, number: int, records: Records, others: frozenset[str]) -> Known | None:
    if (record := records.get(number)) is None:
        return None
    present = tournament.rounds[: number - 1]
    rounds = tuple(filter(None, records.earlier_rounds(record, present)))
    before = with_group_a_as_recorded(_before(record, rounds, tournament))
    if len(rounds) < len(present) or not all(i in before.by_id for r in rounds for i in people_in(r)):
        return None
    corrected = any(
        then is not now and outcomes_in(without(then, others)) != outcomes_in(without(now, others))
        for then, now in zip(rounds, present, strict=True)
    )
    return Known(before, without(record.published, others), record.made, corrected, record.carried, others)


def _before(record: Record, rounds: tuple[Round, ...], present: Tournament) -> Tournament:
    variant = present.settings.variant
    return Tournament(
        with_criteria(record.settings, variant.objects if variant else ()), record.players, rounds
    )


def _unrecorded(tournament: Tournament, number: int, others: frozenset[str]) -> Known:
    round_ = tournament.rounds[number - 1]
    before = _with_field_of(replace(tournament, rounds=tournament.rounds[: number - 1]), round_)
    return Known(before, without(round_, others), None, False, others=others)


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
