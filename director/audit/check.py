"""Find every inconsistency in a tournament at once."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from swissopt.director.audit.corrections import Ledger
from swissopt.director.audit.pairs import Pairs
from swissopt.director.audit.records import Known, breaches_then, pairings_of, without
from swissopt.director.audit.report_items import missing_for_rating
from swissopt.director.entries.bye_policy import policy_breaches
from swissopt.director.preparation.promises import changes_since_round_one
from swissopt.director.progress import is_unpaired
from swissopt.formats.folder.records import Made
from swissopt.formats.store import State
from swissopt.models.errors import InputError, SwissoptError
from swissopt.models.messages import Level, Message, action, joined, msg, sentences
from swissopt.models.progress import describe_game
from swissopt.models.rounds import Result, Round
from swissopt.models.sections import Section, sections_of
from swissopt.systems.event.findings import idle_in_sections, overtaken_rounds, table_gaps
from swissopt.systems.event.oversights import doubtful_settings
from swissopt.systems.event.planning import plan_round
from swissopt.systems.event.tiebreaks import section_tiebreaks
from swissopt.systems.registry import pairing_system

_PENALTIES = (Result.BOTH_LOSE, Result.WHITE_DRAWS_BLACK_LOSES, Result.WHITE_LOSES_BLACK_DRAWS)


class Finding(NamedTuple):
    level: Level
    kind: str
    round: int | None
    message: Message


class Audit(NamedTuple):
    findings: list[Finding]
    reproduced: list[int]  # the rounds that came out as published when they were solved again

    @property
    def errors(self) -> int:
        return sum(finding.level is Level.ERROR for finding in self.findings)


def unreadable(error: InputError) -> Audit:
    """Return what can be said of a tournament whose files do not read."""
    findings = [Finding(Level.ERROR, "file", None, line) for line in error.message.each_line()]
    later = msg("The rounds can be checked against the rules once every file reads.")
    return Audit([*findings, Finding(Level.NOTE, "file", None, later)], [])


def check_state(state: State) -> Audit:
    ledger = Ledger(state)
    told = list(dict.fromkeys(m for s in sections_of(state.tournament) for m in _setting_faults(s)))
    findings = [Finding(Level.ERROR, "hand-edit", *report) for report in ledger.edit_reports()]
    findings += [
        Finding(Level.ERROR, "settings", None, joined([state.places.settings, m], ": ")) for m in told
    ]
    findings += _warnings(state, ledger)
    findings += _report_gaps(state)
    reproduced = []
    for round_ in state.tournament.rounds:
        findings += [f for s in sections_of(state.tournament) for f in _results(state, s, round_.number)]
        pairings = pairings_of(state, round_.number, ledger.records)
        verdicts = [_judged(state, ledger, then, told) for then in pairings]
        findings += dict.fromkeys(finding for found, _ in verdicts for finding in found)
        if all(is_same for _, is_same in verdicts):
            reproduced.append(round_.number)
    order = list(Level)
    return Audit(sorted(findings, key=lambda f: (order.index(f.level), f.round or 0)), reproduced)


def _judged(state: State, ledger: Ledger, then: Known, told: list[Message]) -> tuple[list[Finding], bool]:
    """Return what there is to say of one pairing, and whether it came out the same when solved again."""
    number = then.published.number
    round_ = without(state.tournament.rounds[number - 1], then.others)
    names = [ledger.records.of(name).name(number) for name in (None, *(s.name for s in then.sections))]
    findings = list(
        _origin(state, then, round_, next((name for name in names if name in state.archive), None))
    )
    try:
        findings += _breaches(state, then, round_)
        if then.made is not Made.SOLVER:
            return findings, False
        if not (difference := _solved_again(then)):
            return findings, True
        findings.append(Finding(Level.ERROR, "different", number, difference))
    except SwissoptError as error:
        if error.message not in told:
            told.append(error.message)
            unchecked = sentences(msg("Round {round} could not be checked.", round=number), error.message)
            findings.append(Finding(Level.ERROR, "unchecked", number, unchecked))
    return findings, False


def _warnings(state: State, ledger: Ledger) -> Iterator[Finding]:
    tournament = state.tournament
    for kind, messages in (
        ("records", ledger.warnings()),
        ("announced", changes_since_round_one(state)),
        ("settings", doubtful_settings(tournament)),
        ("byes", policy_breaches(tournament)),
        ("settings", idle_in_sections(tournament)),
    ):
        yield from (Finding(Level.WARNING, kind, None, message) for message in messages)
    yield from (Finding(Level.WARNING, "bracket", *found) for found in overtaken_rounds(tournament))
    yield from (Finding(Level.WARNING, "table", *found) for found in table_gaps(tournament))


def _report_gaps(state: State) -> Iterator[Finding]:
    """Ids are easiest to get while the players register, so this is a warning only until round 1."""
    level = Level.NOTE if state.tournament.rounds else Level.WARNING
    for message in missing_for_rating(state):
        yield Finding(level, "rating-report", None, replace(message, level=level))


def _setting_faults(section: Section) -> Iterator[Message]:
    settings, paired = section.settings, len(section.rounds)
    try:
        pairing_system(settings)
    except InputError as error:
        yield error.message
    # Each code is read by itself, so that one run names every fault.
    own = settings.own_of(section.name)
    for codes in (
        [None] if own.rules and own.tiebreaks is None else [[code] for code in settings.tiebreaks or ()]
    ):
        try:
            section_tiebreaks(section, codes)
        except InputError as error:
            yield error.message
    if settings.rounds is not None and paired > settings.rounds:
        yield msg(
            "The tournament ends with round {last}, but round {round} is paired. "
            "Set `rounds = {round}`, or take the extra rounds back with `{remedy}`.",
            last=settings.rounds,
            round=paired,
            remedy=action("unpair"),
        )


def _results(state: State, section: Section, number: int) -> Iterator[Finding]:
    if number > len(section.rounds):
        return
    tournament, is_last = section.tournament, number == len(section.rounds)
    round_ = without(section.rounds[number - 1], frozenset(tournament.by_id) - section.ids)
    points, file = section.settings.points, state.places.round(number)
    if is_unpaired(section, round_):
        remedy = (
            msg("Pair them with `{remedy}`.", remedy=action("repair"))
            if is_last
            else msg("Restore the file if that is wrong.")
        )
        yield Finding(
            Level.ERROR,
            "empty",
            number,
            section.about(sentences(msg("{file} has no games.", file=file), remedy)),
        )
    too_rich = {r for r in Result if sum(map(points.of, r.outcomes)) > points.win + points.loss}
    for game in round_.games:
        values = {"file": file, "game": describe_game(tournament, game), "result": game.result.value}
        if game.result is Result.PENDING and not is_last:
            yield Finding(
                Level.ERROR,
                "open",
                number,
                msg("{file}, {game} has no result, though a later round is paired.", **values),
            )
        elif game.result is Result.POSTPONED:
            yield Finding(
                Level.NOTE,
                "postponed",
                number,
                msg(
                    "{file}, {game} is postponed, and counts as a draw for pairing.",
                    file=file,
                    game=values["game"],
                ),
            )
        elif game.result in too_rich:
            fault = msg(
                "{file}, {game} ({result}) gives out more points than a won game. "
                "Check [points] in the settings.",
                **values,
            )
            yield Finding(Level.ERROR, "points", number, fault)
        elif game.result in _PENALTIES:
            yield Finding(
                Level.NOTE,
                "points",
                number,
                msg("{file}, {game} ({result}) gives out less than a game's points.", **values),
            )


def _origin(state: State, then: Known, round_: Round, record: str | None) -> Iterator[Finding]:
    number = round_.number
    if then.made is None and record:
        damage = msg(
            "{file} is damaged, needs a record that is, or comes from a newer swissopt. "
            "Round {round} was checked only for breaches, against the present files.",
            file=state.places.document(record),
            round=number,
        )
        yield Finding(Level.WARNING, "records", number, damage)
    yield from (Finding(Level.NOTE, kind, number, note) for kind, note in _notes(then, round_, bool(record)))


def _notes(then: Known, round_: Round, has_record: bool) -> Iterator[tuple[str, Message]]:
    n = round_.number
    if then.made is None and not has_record:
        yield (
            "imported",
            msg(
                "Round {round} was imported or written by hand, so it was checked only for what the rules "
                "forbid, such as a rematch.",
                round=n,
            ),
        )
    elif then.made is Made.REPAIRED:
        yield (
            "repaired",
            msg(
                "Round {round} was repaired after a no-show or a latecomer, so it was checked only for what "
                "the rules forbid, such as a rematch.",
                round=n,
            ),
        )
    pairs = Pairs(then.tournament)
    if pairs.of(round_) != pairs.of(then.published):
        yield "changed", msg("Round {round} no longer has the pairs with which it was published.", round=n)
    if then.corrected:
        yield (
            "corrected",
            msg(
                "Round {round} was paired before an earlier round changed. That is no fault: it was checked "
                "against the results as they were then.",
                round=n,
            ),
        )
    for board in then.tournament.settings.fixed:
        if (
            board.round == n
            and board.force
            and (pair := pairs.key(board.white, board.black)) in pairs.of(round_)
        ):
            players = pairs.named(pair)
            yield (
                "forced",
                msg(
                    "Round {round} has a forced board, which was fixed by hand in spite of the rules: "
                    "{players}.",
                    round=n,
                    players=players,
                ),
            )


def _breaches(state: State, then: Known, round_: Round) -> Iterator[Finding]:
    """Judge the round as it now stands by what was known then."""
    before, file = then.tournament, state.places.round(round_.number)
    # A hand edit can seat somebody who entered only after the round was paired.
    if added := tuple(p for p in state.tournament.players if p.id not in before.by_id):
        before = replace(before, players=before.players + added)
    for breach in breaches_then(then._replace(tournament=before), round_):
        yield Finding(Level.ERROR, "breach", round_.number, joined([file, breach], ": "))


def _solved_again(then: Known) -> Message | None:
    """Return how the rules' round differs from the published one, if it does."""
    parts = ((section, section.part_of(then.published)) for section in then.sections)
    sections = [section._replace(expected=part) for section, part in parts if part.games]
    again = plan_round(then.tournament, sections=sections).round if sections else then.published
    pairs = Pairs(then.tournament)
    solved, published = pairs.of(again), pairs.of(then.published)
    if solved == published:
        return None
    given, found = (
        joined(map(pairs.named, sorted(only)), "; ") if only else msg("nothing")
        for only in (solved - published, published - solved)
    )
    return msg(
        "Round {round} is not what the rules give for what was known then. "
        "They give {given}, where it has {found}.",
        round=then.published.number,
        given=given,
        found=found,
    )
