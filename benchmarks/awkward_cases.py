"""Seeded events of the kinds that strain the solver, and the commands that a director might run on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import exp, log
from random import Random
from typing import NamedTuple

from swissopt.commands.trf_engine.generator import played
from swissopt.commands.trf_engine.recipe import Odds
from swissopt.director.audit.corrections import Ledger
from swissopt.formats.folder.records import Made
from swissopt.formats.store import Filing, State
from swissopt.models.entries import players_to_pair
from swissopt.models.errors import NoLegalPairingError
from swissopt.models.players import Player
from swissopt.models.progress import field_of
from swissopt.models.rounds import Color, PlayerOutcome, Round
from swissopt.models.settings import KeepApart, Points, Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.planning import plan_round
from swissopt.systems.registry import SYSTEMS
from swissopt.systems.swiss.system import Swiss

RULES = [system.name for system in SYSTEMS if isinstance(system, Swiss)]
CASES_PER_EVENT = 10
_MOST_SEATS = 15_000  # players times rounds: 15 rounds of 1,000 players, or 60 of 250


@dataclass(frozen=True)
class Event:
    start: Tournament
    odds: Odds
    reached: int  # the round at which the commands are run
    description: str


class Step(NamedTuple):
    """A round as it was published and as it ended, with its record."""

    paired: Round
    finished: Round
    record: Filing


class Case(NamedTuple):
    kind: str
    state: State
    command: str
    options: Sequence[str] = ()


def event_numbered(number: int) -> Event:
    """Return an event before its first round. The rule sets take turns, so that each gets its share."""
    dice, rules = Random(f"event {number}"), RULES[number % len(RULES)]
    size = round(exp(dice.uniform(log(20), log(1000))))
    longest = min(size - 1, 60, _MOST_SEATS // size)
    rounds = dice.randint(12, longest) if dice.random() < 0.3 else dice.randint(4, 11)
    largest, strict = dice.choice((0, 0.1, 0.2, 0.3, 0.4, 0.48)), dice.random() < 0.7
    spread, away = dice.choice((0, 0.3, 10)), dice.choice((0, 0.03, 0.1, 0.3))
    odds = Odds(forfeit=dice.choice((0, 0.03, 0.2)), draw=dice.choice((0, 0.1, 0.3, 0.8)))
    settings = Settings(
        name=f"Event {number}",
        rounds=rounds,
        rules=rules,
        first_color=Color.WHITE,
        points=Points(Fraction(3), Fraction(1)) if dice.random() < 0.15 else Points(),
        keep_apart=(KeepApart(column="club", strict=strict),) if largest else (),
    )
    players = _players(_schools(size, largest, spread, dice), rounds, away, dice)
    schools = f"{'strict' if strict else 'soft'} schools up to {largest:.0%}" if largest else "no schools"
    description = f"{rules}, {size} players, {rounds} rounds, {schools}, {away:.0%} away"
    reached = dice.choice((rounds, dice.randint(1, rounds)))
    return Event(Tournament(settings, players), odds, reached, description)


def _schools(size: int, largest: float, spread: float, dice: Random) -> list[str]:
    """Return each player's school, from the strongest player down. With no spread, schools are blocks."""
    most = max(1, int(size * largest))
    sizes = [most]
    while (left := size - sum(sizes)) > 0:
        sizes.append(min(left, dice.randint(1, most)))
    dice.shuffle(sizes)
    schools = [f"School {number}" for number, pupils in enumerate(sizes) for _ in range(pupils)]
    return [schools[n] for n in sorted(range(size), key=lambda n: dice.gauss(n, spread * size))]


def _players(schools: list[str], rounds: int, away: float, dice: Random) -> tuple[Player, ...]:
    ratings = sorted((dice.randint(600, 2400) for _ in schools), reverse=True)
    kinds = (PlayerOutcome.ABSENT, PlayerOutcome.HALF_BYE)
    return tuple(
        Player(
            str(n),
            f"Player {n:04}",
            rating,
            club=school,
            seed=n,
            byes=tuple((r, dice.choice(kinds)) for r in range(1, rounds + 1) if dice.random() < away),
        )
        for n, (rating, school) in enumerate(zip(ratings, schools, strict=True), start=1)
    )


def steps_of(event: Event) -> Iterator[Step]:
    """Pair and play the rounds in turn, up to the one that the event reaches or to a dead end."""
    tournament, dice = event.start, Random(event.description)
    ledger = Ledger(State(tournament))
    for _ in range(event.reached):
        try:
            paired = plan_round(tournament).round
        except NoLegalPairingError:
            return
        finished = replace(paired, games=tuple(played(g, tournament, event.odds, dice) for g in paired.games))
        yield Step(paired, finished, ledger.record(tournament, paired, Made.SOLVER))
        tournament = replace(tournament, rounds=(*tournament.rounds, finished))


def cases_of(event: Event, steps: Sequence[Step]) -> Iterator[Case]:
    """Yield an event's cases. If it stopped early, the first is the round at which it stopped."""
    dice = Random(f"cases of {event.description}")
    before = _after(event, steps[: event.reached - 1])
    yield Case("solve-round", before, "solve-round", ["--dry-run"])
    stuck = _with_a_crowd(before, dice)
    yield Case("dead end", stuck, "solve-round", ["--dry-run"])
    yield dice.choice(
        (
            Case("dead end", stuck, "solve-round", ["--dry-run", "--allow", "keep-apart"]),
            Case("dead end", stuck, "explain"),
        )
    )
    if steps:
        earlier = _after(event, steps[: dice.randrange(len(steps))])
        yield Case("solve-round", earlier, "solve-round", ["--dry-run"])
        latest = steps[-1]._replace(finished=steps[-1].paired)
        yield from _about_a_round(_after(event, [*steps[:-1], latest]), dice)


def _after(event: Event, steps: Sequence[Step]) -> State:
    state = State(replace(event.start, rounds=tuple(step.finished for step in steps)))
    return state.with_documents({name: data for step in steps for name, data in step.record.items()})


def _with_a_crowd(state: State, dice: Random) -> State:
    """Keep over half of the field apart from the coming round on, so that it has no legal pairing."""
    tournament = state.tournament
    present = players_to_pair(tournament)
    size = min(len(present), len(present) // 2 + dice.choice((2, 3, 2 + len(present) // 10)))
    crowd = dice.choice((present[:size], dice.sample(present, size)))
    ban = KeepApart(tuple(crowd), first_round=len(tournament.rounds) + 1)
    settings = replace(tournament.settings, keep_apart=(*tournament.settings.keep_apart, ban))
    return state.with_tournament(replace(tournament, settings=settings))


def _about_a_round(state: State, dice: Random) -> Iterator[Case]:
    round_ = state.tournament.rounds[-1]
    seated = field_of(round_)
    away = [bye.player for bye in round_.byes if bye.player not in seated]
    for most_absent, most_arriving in ((3, 0), (2 + len(seated) // 10, 3)):
        absent = dice.sample(seated, dice.randint(1, most_absent))
        arriving = dice.sample(away, min(len(away), dice.randint(0, most_arriving)))
        options = [*(f"--absent={p}" for p in absent), *(f"--arrive={p}" for p in arriving), "--dry-run"]
        yield Case("repair", state, "repair", options)
    game = dice.choice(round_.games)
    other = dice.choice([player for player in seated if player not in (game.white, game.black)])
    yield Case("explain", state, "explain", [dice.choice(seated)])
    yield Case("explain", state, "explain", [game.white, "--why-not", other])
    yield Case("explain", state, "explain")
    yield Case("check", state, "check")
