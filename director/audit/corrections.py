"""Changes to rounds that are locked or published: notice those made by hand, and keep the trail."""

from collections.abc import Iterator
from functools import cached_property

from swissopt.director.audit.records import copy_of_round, outcomes_in
from swissopt.director.progress import Spell
from swissopt.formats.folder.records import Made, Records, record_name
from swissopt.formats.folder.store import Folder
from swissopt.formats.folder.trail import NO_RESULT, NOT_PAIRED, Change, Trail
from swissopt.models.players import initial_order
from swissopt.models.rounds import Outcome, Round
from swissopt.models.tournament import Tournament

BY_HAND = "edited by hand"
BY_COMMAND = "result command"

_FROZEN_FROM = 4  # C.04.2, 2.3


class Ledger:
    """A loaded tournament beside its latest record and the corrections made since."""

    def __init__(self, folder: Folder, tournament: Tournament) -> None:
        self._folder, self._tournament = folder, tournament
        self.records = Records(folder.path)
        self._record = self.records.latest(len(tournament.rounds))
        self.trail = Trail(folder.path, self._record.last_correction if self._record else 0)
        recorded = self._record.players if self._record else ()
        self._names = {player.id: player.name for player in (*recorded, *tournament.players)}

    @cached_property
    def hand_edits(self) -> list[Change]:
        """Where the round files differ from what the record and the trail lead one to expect."""
        record, present = self._record, self._tournament.rounds
        if record is None:
            return []
        corrections = self.trail.since(record.last_correction)
        edits: list[Change] = []
        for then, now in zip(
            [*self.records.earlier_rounds(record, present), record.published], present, strict=False
        ):
            own = [change for change in corrections if change.round == now.number]
            if then is not None and (own or then is not now):
                edits += _differences(then, own, now, pairs_only=then is record.published)
        return edits

    def enter(self, changes: list[Change], how: str) -> None:
        self.trail.add(changes, how, self._names)

    def files_for(
        self, before: Tournament, round_: Round, made: Made, carried: tuple[int, ...] = ()
    ) -> dict[str, bytes | None]:
        """Return what is saved with a round. It was paired on the hand edits, so they enter the trail."""
        self.enter(self.hand_edits, BY_HAND)
        files = self.trail.files()
        for number in self._deleted():
            files |= {**copy_of_round(self._folder, number), record_name(number): None}
        files[record_name(round_.number)] = self.records.render(
            before, round_, made, self.trail.last, carried
        )
        return files

    def edit_reports(self, spell: Spell | None) -> list[tuple[int, str]]:
        """Return each hand edit's round and sentence. With `spell`, it also says how to confirm the edit."""
        reports = []
        edits = self.hand_edits
        new = {(e.round, e.board): e for e in edits if e.board and e.was == NOT_PAIRED}
        gone = {(e.round, e.board) for e in edits if e.board and e.now == NOT_PAIRED}
        for edit in edits:
            place = edit.round, edit.board
            if edit.was == NOT_PAIRED and place in gone:
                continue  # told together with the pair that it replaced
            if edit.now == NOT_PAIRED and place in new:
                change = f"was {self._row(edit, edit.was)}, is {self._row(new[place], new[place].now)}"
            else:
                change = f"{self._row(edit)} was {edit.was}, is {edit.now}"
            where = f"{self._folder.round_path(edit.round)}{f', board {edit.board}' if edit.board else ''}"
            text = f"{where} was edited by hand: {change}."
            reports.append((edit.round, f"{text} {_remedy(edit, spell)}" if spell else text))
        return reports

    def warnings(self) -> list[str]:
        """What else has changed behind the records."""
        deleted = [
            f"Round {number} was paired, but {self._folder.round_path(number)} is gone. "
            "Restore that file, unless you mean to pair the round afresh."
            for number in self._deleted()
        ]
        return [*self.trail.faults, *deleted, *self._reordered()]

    def _deleted(self) -> list[int]:
        return [number for number in self.records.numbers() if number > len(self._tournament.rounds)]

    def _reordered(self) -> Iterator[str]:
        record, tournament = self._record, self._tournament
        if not record or record.published.number < _FROZEN_FROM:
            return
        if tournament.settings.rules.strip().lower() != "fide-dutch":
            return
        # A late entry may still take a place by strength (2.4), so only those known then are compared.
        then = [p.id for p in initial_order(record.players) if p.id in tournament.by_id]
        known = set(then)
        now = [p.id for p in tournament.seeding if p.id in known]
        for was, is_now in zip(then, now, strict=True):
            if was != is_now:
                yield (
                    f"An edit to {self._folder.players_path} puts {self._names[is_now]} above "
                    f"{self._names[was]}, but FIDE's rules freeze the pairing numbers once round "
                    f"{_FROZEN_FROM} is paired (C.04.2, 2.3). Undo the edit until the event is over, "
                    "or give the old order in a column `seed`."
                )
                return

    def _row(self, change: Change, result: str = NO_RESULT) -> str:
        people = " - ".join(self._names.get(i, i) for i in (change.white, change.black) if i)
        return people if result == NO_RESULT else f"{people} ({result})"


def confirm_hand_edits(folder: Folder) -> list[str]:
    """Enter every hand edit in the trail, and return a sentence for each."""
    with folder.lock():
        tournament = folder.load()
        ledger = Ledger(folder, tournament)
        if ledger.hand_edits:
            ledger.enter(ledger.hand_edits, BY_HAND)
            folder.save(tournament, ledger.trail.files())
        return [text for _, text in ledger.edit_reports(None)]


def _remedy(edit: Change, spell: Spell) -> str:
    if edit.board and edit.now == NO_RESULT and edit.was != NOT_PAIRED:
        return f"To restore it: {spell('result', str(edit.board), edit.was, '--round', str(edit.round))}"
    if edit.board and NOT_PAIRED not in (edit.was, edit.now):
        command = spell("result", str(edit.board), edit.now, "--round", str(edit.round))
    else:
        command = spell("check", "--confirm")
    return f"Change it back, or confirm it with: {command}"


def _differences(then: Round, corrections: list[Change], now: Round, pairs_only: bool) -> list[Change]:
    expected, found = (
        {people: value or NO_RESULT for people, value in outcomes_in(round_).items()}
        for round_ in (then, now)
    )
    expected |= {(change.white, change.black): change.now for change in corrections}
    boards = {(game.white, game.black): game.board for game in (*then.games, *now.games)}
    changes = []
    for people in expected | found:
        was, is_now = expected.get(people, NOT_PAIRED), found.get(people, NOT_PAIRED)
        # Results and requested byes may still be written into the round that is in play.
        is_pairing = (NOT_PAIRED if people[1] else Outcome.BYE.value) in (was, is_now)
        if was != is_now and (is_pairing or not pairs_only):
            changes.append(Change(now.number, boards.get(people), *people, was, is_now))
    return sorted(changes, key=lambda change: (change.board is None, change.board))
