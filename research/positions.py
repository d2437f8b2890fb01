"""Pair a real position under each variant, and put every round before every variant's criteria."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from swissopt.director.audit.records import known_when_paired
from swissopt.director.progress import is_over
from swissopt.formats.folder.store import Folder
from swissopt.formats.store import State
from swissopt.formats.trf.reader import read_trf
from swissopt.models.entries import players_to_pair
from swissopt.models.errors import InputError, NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.models.messages import Warn
from swissopt.models.position import Pairing
from swissopt.models.progress import field_of, unfinished_rounds
from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.settings import Points, Settings, UsChess
from swissopt.models.tournament import Tournament
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.overview import levels
from swissopt.solver.explain.reasons import Verdict
from swissopt.solver.explain.switched import inquiry_of
from swissopt.systems.event.rule_sets import checked_pairing, rules_of
from swissopt.systems.registry import rules_name

if TYPE_CHECKING:
    from swissopt.research.reading.scenario import Scenario

Json = dict[str, Any]
Board = tuple[str, str | None]  # White and Black, or a player and None for the bye


class _Moment(NamedTuple):
    before: Tournament
    field: list[str]
    played: Round | None


def compare_positions(scenario: "Scenario", warn: Warn) -> Json:
    """Return how the variants differ on the scenario's position. docs/positions.md describes the keys."""
    assert scenario.position is not None
    path = Path(scenario.position.path)
    event, moments = _read(path, scenario.position.round, warn)
    rounds = [
        _compared(section, field, moment.played, scenario.variants)
        for moment in moments
        for section in sections_of(moment.before)
        if len(field := [player for player in moment.field if player in section.ids]) > 1
    ]
    if not rounds:
        raise InputError(f"{path} has no two players to pair in that round. Name another `round`.")
    return {
        "scenario": scenario.name,
        "description": scenario.description,
        "event": event.settings.name or path.name,
        "players": {p.id: p.name for moment in moments for p in moment.before.players},
        "variants": [
            _totals(name, settings, [round_["variants"][n] for round_ in rounds])
            for n, (name, settings) in enumerate(scenario.variants)
        ],
        "rounds": rounds,
    }


def _read(path: Path, number: int | None, warn: Warn) -> tuple[Tournament, list[_Moment]]:
    if path.is_dir():
        state = Folder(path, warn).read()
        return state.tournament, list(_moments(state.tournament, path, number, state))
    event = read_trf(path, warn, any_system=True)
    return event, list(_moments(event, path, number, None))


def _moments(event: Tournament, path: Path, asked: int | None, state: State | None) -> Iterator[_Moment]:
    paired = len(event.rounds)
    last = (
        paired + 1 if event.settings.rounds is None else max(paired, min(paired + 1, event.settings.rounds))
    )
    if asked is not None and not 1 <= asked <= last:
        raise InputError(f"{path} has no position for round {asked}. Set `round` to one from 1 to {last}.")
    for number in range(1, paired + 1) if asked is None and is_over(event) else [asked or last]:
        if waiting := [round_.number for round_ in unfinished_rounds(event) if round_.number < number]:
            raise InputError(
                f"{path} lacks results in round {waiting[0]}, so round {number} cannot be paired. "
                f"Enter them, or set `round = {waiting[0]}` in the scenario."
            )
        if number > paired:
            yield _Moment(event, players_to_pair(event), None)
        elif state is not None:
            known = known_when_paired(state, number)
            yield _Moment(known.tournament, known.field, known.published)
        else:
            played = event.rounds[number - 1]
            yield _Moment(replace(event, rounds=event.rounds[: number - 1]), field_of(played), played)


def _under(before: Tournament, variant: Settings) -> Tournament:
    """The event with a variant's rules, and with whatever else the variant changes from the defaults."""
    own = before.settings
    points = {
        key.name: getattr(variant.points, key.name)
        for key in fields(Points)
        if getattr(variant.points, key.name) != getattr(Points(), key.name)
    }
    settings = replace(
        own,
        rules=variant.rules,
        variant=variant.variant,
        points=replace(own.points, **points),
        us_chess=own.us_chess if variant.us_chess == UsChess() else variant.us_chess,
        fixed=(),
    )
    if variant.acceleration:
        settings = replace(settings, acceleration=variant.acceleration, virtual_points=())
    return replace(before, settings=settings)


class _Judge:
    """One variant in one position: its own round, and what it makes of any other."""

    def __init__(self, name: str, before: Tournament, field: Sequence[str]) -> None:
        self.name = name
        rules = rules_of(before.settings).for_next_round(before)
        self.inquiry = inquiry_of(position_of(before, field), rules)
        self.causes = Causes(self.inquiry, before)
        self.boards: list[Board] | None = None
        try:
            pairing = checked_pairing(before, field)
        except NoLegalPairingError:
            return
        self.boards = [*pairing.boards, *([] if pairing.bye is None else [(pairing.bye, None)])]

    def dead_end(self) -> list[str]:
        return (
            []
            if self.boards is not None
            else list(map(str, self.causes.facts(self.inquiry.dead_end().facts)))
        )

    def assess(self, boards: Sequence[Board]) -> Json:
        """Cost a round level by level, unless it breaks a hard constraint: criteria rank only legal ones."""
        inquiry, byes = self.inquiry, [white for white, black in boards if black is None]
        illegal: Json = {"verdict": Verdict.ILLEGAL.value, "first_difference": None, "levels": []}
        if len(byes) > 1:
            return illegal | {"faults": [f"{len(byes)} players have the allocated bye."]}
        games = tuple((white, black) for white, black in boards if black is not None)
        partner = inquiry.partners(Pairing(games, next(iter(byes), None)))
        if barred := [(a, b) for a, b in sorted(partner.items()) if a < b and not inquiry.legal[a] >> b & 1]:
            conflicts = [inquiry.why_not(*pair).conflict for pair in barred]
            return illegal | {"faults": [str(f) for c in conflicts if c for f in self.causes.facts(c.facts)]}
        answer = inquiry.judge(partner)
        rule = answer.cause.rule if answer.cause else None
        return {
            "verdict": answer.verdict.value,
            "first_difference": answer.difference.criterion.name if answer.difference else rule,
            "levels": [
                {**level._asdict(), "sentence": str(level.sentence)} for level in levels(inquiry, partner)
            ],
            "faults": [],
        }


def _compared(
    section: Section, field: Sequence[str], played: Round | None, variants: Sequence[tuple[str, Settings]]
) -> Json:
    judges = []
    for name, settings in variants:
        try:
            judges.append(_Judge(name, _under(section.tournament, settings), field))
        except InputError as error:
            raise InputError(f"The variant {name} does not fit this event. {error}") from None
    actual = None if played is None else _boards_in(played, set(field))
    # The round that was played goes by None, which no variant can be called.
    rounds: list[tuple[str | None, list[Board]]] = [] if actual is None else [(None, actual)]
    rounds += [(judge.name, judge.boards) for judge in judges if judge.boards is not None]
    reference = rounds[0][1] if rounds else []
    return {
        "round": len(section.tournament.rounds) + 1,
        "section": section.name,
        "played": None if actual is None else _marked(actual, reference),
        "against": rounds[0][0] if rounds else None,
        "variants": [
            {
                "name": judge.name,
                "boards": None if judge.boards is None else _marked(judge.boards, reference),
                "dead_end": judge.dead_end(),
                "costs": [{"of": name, **judge.assess(boards)} for name, boards in rounds],
            }
            for judge in judges
        ],
    }


def _boards_in(played: Round, field: set[str]) -> list[Board]:
    """A section's part of a round. A player whose opponent is in another section has none in this one."""
    boards: list[Board] = []
    for game in played.games:
        if inside := [player for player in (game.white, game.black) if player in field]:
            boards.append((inside[0], inside[1] if len(inside) == 2 else None))
    return boards + [
        (b.player, None) for b in played.byes if b.kind is PlayerOutcome.BYE and b.player in field
    ]


def _marked(boards: Sequence[Board], reference: Sequence[Board]) -> list[Json]:
    same, reversed_ = set(reference), {(black, white) for white, black in reference}
    return [
        {
            "white": board[0],
            "black": board[1],
            "change": None if board in same else "colors" if board in reversed_ else "opponent",
        }
        for board in boards
    ]


def _totals(name: str, settings: Settings, rounds: Sequence[Mapping[str, Any]]) -> Json:
    changes = [[board["change"] for board in one["boards"]] for one in rounds if one["boards"] is not None]
    return {
        "name": name,
        "rules": rules_name(settings),
        "positions": len(rounds),
        "failed": len(rounds) - len(changes),
        "same": sum(not any(one) for one in changes),
        "boards": sum(map(len, changes)),
        "other_opponents": sum(one.count("opponent") for one in changes),
        "other_colors": sum(one.count("colors") for one in changes),
    }
