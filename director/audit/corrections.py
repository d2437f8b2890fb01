"""Changes to rounds that are locked or published: notice those made by hand, and keep the trail."""

from collections.abc import Iterator
from functools import cached_property

from swissopt.director.audit.records import copy_of_round, outcomes_in
from swissopt.formats.folder.records import Made, Records, record_name
from swissopt.formats.folder.trail import NO_RESULT, NOT_PAIRED, Change, Trail, entry_label
from swissopt.formats.store import Filing, Outcome, State
from swissopt.models.messages import Message, action, joined, msg, sentences, warning
from swissopt.models.players import initial_order
from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.tournament import Tournament
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

BY_HAND = "edited by hand"
BY_COMMAND = "result command"
_FROZEN_FROM = 4  # C.04.2, 2.3


class Ledger:
    """A tournament beside its latest record and the corrections made since."""

    def __init__(self, state: State) -> None:
        self._state, self._tournament, self._places = state, state.tournament, state.places
        self.records = Records(state.archive)
        self._record = self.records.latest(len(state.tournament.rounds))
        self.trail = Trail(state, self._record.last_correction if self._record else 0)
        recorded = self._record.players if self._record else ()
        self._names = {player.id: player.name for player in (*recorded, *state.tournament.players)}

    @cached_property
    def hand_edits(self) -> list[Change]:
        """Where the rounds differ from what the record and the trail lead one to expect."""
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

    def filing_for(
        self, before: Tournament, round_: Round, made: Made, carried: tuple[int, ...] = ()
    ) -> Filing:
        """Return what is kept with a round. It was paired on the hand edits, so they enter the trail."""
        self.enter(self.hand_edits, BY_HAND)
        filing = dict(self.trail.filing())
        for number in self._deleted():
            filing |= {**copy_of_round(self._state, number), record_name(number): None}
        filing[record_name(round_.number)] = self.records.render(
            before, round_, made, self.trail.last, carried
        )
        return filing

    def edit_reports(self, with_remedy: bool = True) -> list[tuple[int, Message]]:
        """Return each hand edit's round and its warning."""
        reports = []
        edits = self.hand_edits
        new: dict[tuple[int, int | None], Change] = {
            (e.round, e.board): e for e in edits if e.board and e.was == NOT_PAIRED
        }
        gone = {(e.round, e.board) for e in edits if e.board and e.now == NOT_PAIRED}
        for edit in edits:
            place = edit.round, edit.board
            if edit.was == NOT_PAIRED and place in gone:
                continue  # told together with the pair that it replaced
            report = self._report(edit, new.get(place) if edit.now == NOT_PAIRED else None)
            reports.append((edit.round, sentences(report, _remedy(edit) if with_remedy else None)))
        return reports

    def warnings(self) -> list[Message]:
        """What else has changed behind the records."""
        deleted = [
            warning(
                "Round {round} was paired, but {file} is gone. "
                "Restore that file, unless you mean to pair the round afresh.",
                round=number,
                file=self._places.round(number),
            )
            for number in self._deleted()
        ]
        return [*self.trail.faults, *deleted, *self._reordered()]

    def _report(self, edit: Change, successor: Change | None) -> Message:
        file = self._places.round(edit.round)
        place = msg("{file}, board {board}", file=file, board=edit.board) if edit.board else file
        if successor:
            return warning(
                "{place} was edited by hand: was {old}, is {new}.",
                place=place,
                old=self._row(edit, edit.was),
                new=self._row(successor, successor.now),
            )
        return warning(
            "{place} was edited by hand: {players} was {old}, is {new}.",
            place=place,
            players=self._row(edit),
            old=entry_label(edit.was),
            new=entry_label(edit.now),
        )

    def _row(self, change: Change, result: str = NO_RESULT) -> Message:
        people = joined((self._names.get(i, i) for i in (change.white, change.black) if i), " - ")
        return people if result == NO_RESULT else joined([people, f"({result})"], " ")

    def _deleted(self) -> list[int]:
        return [number for number in self.records.numbers() if number > len(self._tournament.rounds)]

    def _reordered(self) -> Iterator[Message]:
        record, tournament = self._record, self._tournament
        if not record or record.published.number < _FROZEN_FROM:
            return
        if Feature.FROZEN_NUMBERS not in system_of(tournament.settings).supports:
            return
        # A late entry may still take a place by strength (2.4), so only those known then are compared.
        then = [p.id for p in initial_order(record.players) if p.id in tournament.by_id]
        known = set(then)
        now = [p.id for p in tournament.seeding if p.id in known]
        for was, is_now in zip(then, now, strict=True):
            if was != is_now:
                yield warning(
                    "An edit to {file} puts {higher} above {lower}, but FIDE's rules freeze the pairing "
                    "numbers once round {round} is paired (C.04.2, 2.3). Undo the edit until the event is "
                    "over, or give the old order in a column `seed`.",
                    file=self._places.entries,
                    higher=self._names[is_now],
                    lower=self._names[was],
                    round=_FROZEN_FROM,
                )
                return


def confirm_hand_edits(state: State) -> Outcome[list[Message]]:
    """Enter every hand edit in the trail, and return a sentence for each."""
    ledger = Ledger(state)
    ledger.enter(ledger.hand_edits, BY_HAND)
    confirmed = [report for _, report in ledger.edit_reports(with_remedy=False)]
    return Outcome(state.with_documents(ledger.trail.filing()), confirmed)


def _remedy(edit: Change) -> Message:
    if edit.board and edit.now == NO_RESULT and edit.was != NOT_PAIRED:
        restore = action("record", board=edit.board, result=edit.was, round=edit.round)
        return msg("To restore it: {remedy}", remedy=restore)
    if edit.board and NOT_PAIRED not in (edit.was, edit.now):
        confirm = action("record", board=edit.board, result=edit.now, round=edit.round)
    else:
        confirm = action("check", confirm=True)
    return msg("Change it back, or confirm it with: {remedy}", remedy=confirm)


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
        is_pairing = (NOT_PAIRED if people[1] else PlayerOutcome.BYE.value) in (was, is_now)
        if was != is_now and (is_pairing or not pairs_only):
            changes.append(Change(now.number, boards.get(people), *people, was, is_now))
    return sorted(changes, key=lambda change: (change.board is None, change.board))
