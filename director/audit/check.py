"""Find every inconsistency in a tournament folder at once."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from swissopt.director.audit.corrections import Ledger
from swissopt.director.audit.records import Known, faults_then, known_before, reading
from swissopt.director.entries.byes import policy_breaches
from swissopt.director.preparation.announcement import changes_since_round_one
from swissopt.director.progress import Spell, describe_game, is_unpaired
from swissopt.formats.folder.records import Made, record_name
from swissopt.formats.folder.store import Folder
from swissopt.models.errors import InputError, SwissoptError
from swissopt.models.rounds import Outcome, Result, Round
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import parse_tiebreaks
from swissopt.systems.knockout.rounds import overtaken_rounds
from swissopt.systems.length import idle_settings
from swissopt.systems.registry import system_name
from swissopt.systems.round_robin.rounds import table_gaps

_PENALTIES = (Result.BOTH_LOSE, Result.WHITE_DRAWS_BLACK_LOSES, Result.WHITE_LOSES_BLACK_DRAWS)


class Level(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Finding(NamedTuple):
    level: Level
    kind: str
    round: int | None
    text: str


class Report(NamedTuple):
    findings: list[Finding]
    reproduced: list[int]  # the rounds that came out as published when they were solved again

    @property
    def errors(self) -> int:
        return sum(finding.level is Level.ERROR for finding in self.findings)


def check_folder(folder: Folder, spell: Spell) -> Report:
    try:
        with reading(folder) as tournament:
            ledger = Ledger(folder, tournament)
            findings = [Finding(Level.ERROR, "hand-edit", *report) for report in ledger.edit_reports(spell)]
            findings += [Finding(Level.WARNING, "records", None, text) for text in ledger.warnings()]
            changes = changes_since_round_one(folder, tournament)
            findings += [Finding(Level.WARNING, "announced", None, text) for text in changes]
            known = [known_before(folder, tournament, r.number, ledger.records) for r in tournament.rounds]
            recorded = ledger.records.numbers()
    except InputError as error:
        findings = [Finding(Level.ERROR, "file", None, line) for line in str(error).split("\n")]
        later = "The rounds can be checked against the rules once every file reads."
        return Report([*findings, Finding(Level.NOTE, "file", None, later)], [])

    findings += _settings(folder, tournament)
    findings += [Finding(Level.WARNING, "byes", None, text) for text in policy_breaches(tournament)]
    findings += [Finding(Level.WARNING, "settings", None, t) for t in idle_settings(tournament.settings)]
    findings += [Finding(Level.WARNING, "bracket", *found) for found in overtaken_rounds(tournament)]
    findings += [Finding(Level.WARNING, "table", *found) for found in table_gaps(tournament)]
    reproduced = []
    for round_, then in zip(tournament.rounds, known, strict=True):
        number = round_.number
        findings += _results(folder, tournament, round_)
        findings += _origin(folder, then, round_, number in recorded)
        try:
            findings += _breaches(folder, tournament, then, round_)
            if then.made is Made.SOLVER:
                if difference := _solved_again(then):
                    findings.append(Finding(Level.ERROR, "different", number, difference))
                else:
                    reproduced.append(number)
        except SwissoptError as error:
            if not any(str(error) in finding.text for finding in findings):
                text = f"Round {number} could not be checked. {error}"
                findings.append(Finding(Level.ERROR, "unchecked", number, text))
    order = list(Level)
    return Report(sorted(findings, key=lambda f: (order.index(f.level), f.round or 0)), reproduced)


def _settings(folder: Folder, tournament: Tournament) -> Iterator[Finding]:
    settings, paired = tournament.settings, len(tournament.rounds)
    faults = []
    try:
        system_name(settings.rules)
    except InputError as error:
        faults.append(str(error))
    for code in settings.tiebreaks or ():
        try:
            parse_tiebreaks([code], settings.rules)
        except InputError as error:
            faults.append(str(error))
    if settings.rounds is not None and paired > settings.rounds:
        faults.append(
            f"The tournament ends with round {settings.rounds}, but round {paired} is paired. "
            f"Set `rounds = {paired}`, or take the extra rounds back with `swissopt unpair`."
        )
    return (Finding(Level.ERROR, "settings", None, f"{folder.settings_path}: {text}") for text in faults)


def _results(folder: Folder, tournament: Tournament, round_: Round) -> Iterator[Finding]:
    number, points, file = round_.number, tournament.settings.points, folder.round_path(round_.number)
    if is_unpaired(tournament, round_):
        is_last = number == len(tournament.rounds)
        remedy = "Pair them with `swissopt repair`." if is_last else "Restore the file if that is wrong."
        yield Finding(Level.ERROR, "empty", number, f"{file} has no games. {remedy}")
    too_rich = {r for r in Result if sum(map(points.of, r.outcomes)) > points.win + points.loss}
    for game in round_.games:
        if game.result is Result.PENDING and number < len(tournament.rounds):
            level, kind, text = Level.ERROR, "open", "has no result, though a later round is paired."
        elif game.result in too_rich:
            text = f"({game.result}) gives out more points than a won game. Check [points] in the settings."
            level, kind = Level.ERROR, "points"
        elif game.result in _PENALTIES:
            level, kind, text = Level.NOTE, "points", f"({game.result}) gives out less than a game's points."
        else:
            continue
        yield Finding(level, kind, number, f"{file}, {describe_game(tournament, game)} {text}")


def _origin(folder: Folder, then: Known, round_: Round, has_record: bool) -> Iterator[Finding]:
    number = round_.number
    notes = []
    if then.made is None and has_record:
        text = (
            f"{folder.path / record_name(number)} is damaged, needs a record that is, or comes from a newer "
            f"swissopt. Round {number} was checked only for breaches, against the present files."
        )
        yield Finding(Level.WARNING, "records", number, text)
    elif then.made is None:
        notes.append(("imported", "was imported or written by hand, so it was checked only for breaches."))
    elif then.made is Made.REPAIRED:
        notes.append(("repaired", "was repaired, so it was checked only for breaches."))
    if _pairs(round_) != _pairs(then.published):
        notes.append(("changed", "no longer has the pairs with which it was published."))
    if then.corrected:
        notes.append(
            ("corrected", "was paired before an earlier round changed, and stands on what was known.")
        )
    for board in then.tournament.settings.fixed:
        if board.round == number and board.force and (board.white, board.black or "") in _pairs(round_):
            notes.append(
                ("forced", f"has a forced board: {_named(then.tournament, board.white, board.black)}.")
            )
    yield from (Finding(Level.NOTE, kind, number, f"Round {number} {text}") for kind, text in notes)


def _breaches(folder: Folder, tournament: Tournament, then: Known, round_: Round) -> Iterator[Finding]:
    """Judge the round as it now stands by what was known then."""
    before = then.tournament
    # A hand edit can seat somebody who entered only after the round was paired.
    if added := tuple(p for p in tournament.players if p.id not in before.by_id):
        before = replace(before, players=before.players + added)
    for text in faults_then(then._replace(tournament=before), round_):
        yield Finding(Level.ERROR, "breach", round_.number, f"{folder.round_path(round_.number)}: {text}")


def _solved_again(then: Known) -> str:
    """Return how the rules' round differs from the published one, if it does."""
    from swissopt.systems.planning import plan_round

    solved, published = _pairs(plan_round(then.tournament).round), _pairs(then.published)
    if solved == published:
        return ""
    given, found = (
        "; ".join(_named(then.tournament, *pair) for pair in sorted(pairs)) or "nothing"
        for pairs in (solved - published, published - solved)
    )
    return (
        f"Round {then.published.number} is not what the rules give for what was known then. "
        f"They give {given}, where it has {found}."
    )


def _pairs(round_: Round) -> set[tuple[str, str]]:
    byes = {(bye.player, "") for bye in round_.byes if bye.kind is Outcome.BYE}
    return byes | {(game.white, game.black) for game in round_.games}


def _named(tournament: Tournament, white: str, black: str | None) -> str:
    names = [tournament.by_id[i].name if i in tournament.by_id else i for i in (white, black) if i]
    return " - ".join(names) if black else f"the bye for {names[0]}"
