"""A knockout's bracket, as round 1 fixed it and the later rounds filled it in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from swissopt.models.messages import Message, msg
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Result, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament

_FREE_PASSES = (PlayerOutcome.BYE, PlayerOutcome.FULL_BYE)


class Match(NamedTuple):
    """One box of the bracket. A side is None while it is unknown, or if nobody came through to it."""

    sides: tuple[str | None, str | None]
    game: Game | None = None
    winner: str | None = None
    settled: bool = False  # a settled match without a winner sends nobody on


class Stage(NamedTuple):
    round: int | None  # None if it had only walkovers, which take no round
    matches: tuple[Match, ...]

    @property
    def settled(self) -> bool:
        return all(match.settled for match in self.matches)

    @property
    def name(self) -> Message:
        names = {1: msg("Final"), 2: msg("Semifinals"), 4: msg("Quarterfinals")}
        return names.get(len(self.matches), msg("Round of {players}", players=2 * len(self.matches)))


@dataclass(frozen=True)
class Bracket:
    section: Section
    seeds: dict[str, int]
    stages: tuple[Stage, ...]  # up to the final, paired or not; none for fewer than two players

    @property
    def champion(self) -> str | None:
        return self.stages[-1].matches[0].winner if self.stages else None

    @property
    def is_over(self) -> bool:
        return not self.stages or self.stages[-1].settled

    def stage_in(self, number: int) -> Stage | None:
        return next((stage for stage in self.stages if stage.round == number), None)


def winner_of(game: Game) -> str | None:
    """Return who goes on: nobody if the game is open, if both lost, or if a draw is not yet decided."""
    if game.result is Result.DRAW:
        return game.advances if game.advances in (game.white, game.black) else None
    lost = [outcome in (PlayerOutcome.LOSS, PlayerOutcome.FORFEIT_LOSS) for outcome in game.result.outcomes]
    return None if lost[0] == lost[1] else game.black if lost[0] else game.white


def is_undecided(game: Game) -> bool:
    return game.result is Result.DRAW and winner_of(game) is None


def is_present(tournament: Tournament, player_id: str, number: int) -> bool:
    """Whether a player can play that round. An absence that is yet to come can still be cancelled."""
    player = tournament.by_id[player_id]
    is_past = number <= len(tournament.rounds)
    return player.is_entered(number) and not (is_past and player.requested_bye(number))


def seed_order(size: int) -> list[int]:
    """Return the seeds from the top of a bracket to its foot: 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1]
    while len(order) < size:
        order = [seed for upper in order for seed in (upper, 2 * len(order) + 1 - upper)]
    return order


def brackets_of(tournament: Tournament) -> list[Bracket]:
    """Return each section's bracket. Before round 1 it is the one that the entry list would give."""
    return [bracket_of(section) for section in sections_of(tournament)]


def bracket_of(section: Section) -> Bracket:
    tournament = section.tournament
    seeds, size = _seeds_in(tournament.rounds[0], section) if tournament.rounds else _seeds_of(section)
    if len(seeds) < 2:
        return Bracket(section, seeds, ())
    by_seed = {seed: player for player, seed in seeds.items()}
    due = [by_seed.get(seed) for seed in seed_order(size)]
    line = {player: place for place, player in enumerate(due) if player}
    stages: list[Stage] = []
    number = 1
    while len(due) > 1:
        pairs = list(zip(due[::2], due[1::2], strict=True))
        stage = Stage(number, tuple(map(Match, pairs)))
        if number <= len(tournament.rounds):
            stage = _as_paired(tournament.rounds[number - 1], line, len(stages), pairs)
        if stages and stages[-1].settled and not any(match.game for match in stage.matches):
            present = [[p for p in pair if p and is_present(tournament, p, number)] for pair in pairs]
            if all(len(players) < 2 for players in present):
                winners = (next(iter(players), None) for players in present)
                walkovers = (Match(pair, None, w, True) for pair, w in zip(pairs, winners, strict=True))
                stage = Stage(None, tuple(walkovers))
        stages.append(stage)
        number += stage.round is not None
        due = [match.winner for match in stage.matches]
    return Bracket(section, seeds, tuple(stages))


def _size_for(players: int) -> int:
    return 1 << max(players - 1, 1).bit_length()


def _seeds_of(section: Section) -> tuple[dict[str, int], int]:
    field = [player.id for player in section.entrants if player.is_entered(1) and not player.house]
    return {player: seed for seed, player in enumerate(field, start=1)}, _size_for(len(field))


def _seeds_in(first: Round, section: Section) -> tuple[dict[str, int], int]:
    """Read the seeds from round 1. Rows without a usable seed take the free places, byes first."""
    rows: list[tuple[int | None, str, str | None]] = [
        *((bye.seed, bye.player, None) for bye in first.byes if bye.kind in _FREE_PASSES or bye.seed),
        *((game.white_seed, game.white, game.black) for game in first.games),
    ]
    rows = [row for row in rows if row[1] in section.ids]
    if not any(seed for seed, _, _ in rows) and _is_by_entry_list(rows, section):
        return _seeds_of(section)
    size = _size_for(2 * len(rows))
    seeds: dict[str, int] = {}
    free = set(range(1, size // 2 + 1))  # each match goes by its better seed

    def seat(seed: int, white: str, black: str | None) -> None:
        free.remove(min(seed, size + 1 - seed))
        seeds.update({white: seed, black: size + 1 - seed} if black else {white: seed})

    for seed, white, black in rows:
        if seed and min(seed, size + 1 - seed) in free:
            seat(seed, white, black)
    rank = {player.id: place for place, player in enumerate(section.tournament.seeding)}
    for _, white, black in rows:
        if white not in seeds:
            seat(size + 1 - min(free) if black and rank[black] < rank[white] else min(free), white, black)
    return seeds, size


def _is_by_entry_list(rows: Sequence[tuple[int | None, str, str | None]], section: Section) -> bool:
    """Whether a round 1 written by hand, in any order and with or without its byes, is the seeded one."""
    seeds, size = _seeds_of(section)
    by_seed = {seed: player for player, seed in seeds.items()}
    due = {frozenset((player, by_seed.get(size + 1 - seed))) for player, seed in seeds.items()}
    written = {frozenset((white, black)) for _, white, black in rows}
    return written <= due and all(None in match for match in due - written)


def _as_paired(
    round_: Round, line: dict[str, int], depth: int, pairs: Sequence[tuple[str | None, str | None]]
) -> Stage:
    """A paired round stands, so its players take the places of those whom a later correction sent on."""
    side = {player: place >> depth for player, place in line.items()}
    rows: dict[int, Game | Bye] = {
        side[bye.player] // 2: bye for bye in round_.byes if bye.kind in _FREE_PASSES and bye.player in side
    }
    for game in round_.games:
        if game.white in side and side.get(game.black) == side[game.white] ^ 1:
            rows[side[game.white] // 2] = game
    matches = []
    for place, (upper, lower) in enumerate(pairs):
        row = rows.get(place)
        if isinstance(row, Game):
            upper, lower = sorted((row.white, row.black), key=side.__getitem__)
            settled = row.result is not Result.PENDING and not is_undecided(row)
            matches.append(Match((upper, lower), row, winner_of(row), settled))
        elif row:
            sides = (upper, row.player) if side[row.player] % 2 else (row.player, lower)
            matches.append(Match(sides, None, row.player, True))
        else:
            # A top seed's bye goes without saying in a round that was written by hand.
            alone = (upper or lower) if not depth and not (upper and lower) else None
            is_away = any(bye.player == alone for bye in round_.byes)
            matches.append(Match((upper, lower), None, None if is_away else alone, True))
    return Stage(round_.number, tuple(matches))
