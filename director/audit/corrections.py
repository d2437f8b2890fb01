"""Changes to rounds that are locked or published: notice those made by hand, and keep the trail."""

from collections.abc import Container, Iterator
from functools import cached_property
from typing import NamedTuple

from swissopt.director.audit.copies import copy_of_round
from swissopt.director.audit.records import outcomes_in
from swissopt.formats.folder.records import Made, Record, Records
from swissopt.formats.folder.trail import BY_HAND, NO_RESULT, NOT_PAIRED, ON_BOARD, Change, Trail, entry_label
from swissopt.formats.store import Filing, Outcome, State
from swissopt.models.messages import Message, action, joined, msg, sentences, warning
from swissopt.models.players import initial_order
from swissopt.models.rounds import PlayerOutcome, Result, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

_FROZEN_FROM = 4  # C.04.2, 2.3
# What the pairing itself gives a player without an opponent: the bye, or a win on an empty board of a match.
_ALLOCATED = {PlayerOutcome.BYE.value, PlayerOutcome.FORFEIT_WIN.value}


class _Baseline(NamedTuple):
    """The latest record of some sections, which their rounds are held against."""

    records: Records
    record: Record
    present: Tournament  # all that the record was made from, as it is now
    others: frozenset[str]  # the players whose rounds it does not vouch for


class Ledger:
    """A tournament beside its latest records and the corrections made since."""

    def __init__(self, state: State) -> None:
        self._state, self._tournament, self._places = state, state.tournament, state.places
        self._sections = sections_of(state.tournament)
        self.records = Records(state.archive)
        self._baselines = self._latest_records()
        records = [baseline.record for baseline in self._baselines]
        self.trail = Trail(state, max((record.last_correction for record in records), default=0))
        recorded = (player for record in records for player in record.players)
        self._names = {player.id: player.name for player in (*recorded, *state.tournament.players)}

    def _latest_records(self) -> list[_Baseline]:
        found: dict[tuple[str | None, int], _Baseline] = {}
        for section in self._sections:
            paired, own = len(section.rounds), self.records.of(section.name)
            choices = [
                (own, own.latest(paired), section.tournament),
                (self.records, self.records.latest(paired), self._tournament),
            ]
            records, record, present = max(
                choices, key=lambda choice: choice[1].published.number if choice[1] else 0
            )
            if record is not None:
                key = records.section, record.published.number
                others = found[key].others if key in found else frozenset(self._tournament.by_id)
                found[key] = _Baseline(records, record, present, others - section.ids)
        return list(found.values())

    @cached_property
    def hand_edits(self) -> list[Change]:
        """Where the rounds differ from what the records and the trail lead one to expect."""
        edits: list[Change] = []
        for records, record, present, others in self._baselines:
            corrections = self.trail.since(record.last_correction)
            recorded = [*records.earlier_rounds(record, present.rounds), record.published]
            for then, now in zip(recorded, present.rounds, strict=False):
                own = [change for change in corrections if change.round == now.number]
                if then is not None and (own or then is not now):
                    changes = _differences(then, own, now, pairs_only=then is record.published)
                    changes += _moves(then, own, now)
                    edits += [change for change in changes if change.white not in others]
        return edits

    @property
    def doubtful_edits(self) -> list[Change]:
        """The hand edits that need the director's word. A result typed in for a postponed game needs none."""
        return [e for e in self.hand_edits if e.was != Result.POSTPONED or e.now in (NO_RESULT, NOT_PAIRED)]

    def enter(self, changes: list[Change], how: str) -> None:
        self.trail.add(changes, how, self._names)

    def confirming(self, players: Container[str]) -> Filing:
        """Return what is kept as a round is paired for these players. It rests on their rounds' hand edits,
        so those enter the trail, and the records of rounds that were deleted by hand are set aside.
        """
        known = self._tournament.by_id
        self.enter(
            [edit for edit in self.hand_edits if edit.white in players or edit.white not in known], BY_HAND
        )
        filing = dict(self.trail.filing())
        for records, number in self._deleted():
            state = self._state.with_documents(filing)
            filing |= {**copy_of_round(state, number, records.section), records.name(number): None}
        return filing

    def record(
        self,
        before: Tournament,
        round_: Round,
        made: Made,
        section: str | None = None,
        carried: tuple[int, ...] = (),
    ) -> Filing:
        """Return a round's record: a section's own, or else one that stands for all of them."""
        records = self.records.of(section)
        replaced = [self.records.of(s.name).name(round_.number) for s in self._sections if section is None]
        text = records.render(before, round_, made, self.trail.last, carried)
        return {**dict.fromkeys(replaced), records.name(round_.number): text}

    def edit_reports(self, with_remedy: bool = True) -> list[tuple[int, Message]]:
        """Return each hand edit's round and its warning."""
        reports = []
        edits = self.doubtful_edits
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
            for number in sorted({number for _, number in self._deleted()})
            if number > len(self._tournament.rounds)
        ]
        deleted += [
            warning(
                "Section {section} had round {round} paired, but its rows are gone from {file}. "
                "Restore them, unless you mean to pair the round afresh.",
                section=section.name,
                round=section.coming,
                file=self._places.round(section.coming),
            )
            for section in self._sections
            if section.coming <= len(self._tournament.rounds) and self._was_paired(section)
        ]
        reordered = (found for baseline in self._baselines for found in self._reordered(baseline))
        return [*self.trail.faults, *deleted, *reordered]

    def _was_paired(self, section: Section) -> bool:
        """Whether a record has games of the round that is still to come for a section."""
        record = self.records.of(section.name).get(section.coming) or self.records.get(section.coming)
        return record is not None and bool(section.part_of(record.published).games)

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
        return (
            people
            if result == NO_RESULT
            else msg("{players} ({result})", players=people, result=entry_label(result))
        )

    def _deleted(self) -> list[tuple[Records, int]]:
        chains = [(self.records.of(section.name), len(section.rounds)) for section in self._sections]
        chains.append((self.records, len(self._tournament.rounds)))
        return [(records, n) for records, paired in chains for n in records.numbers() if n > paired]

    def _reordered(self, baseline: _Baseline) -> Iterator[Message]:
        if baseline.record.published.number < _FROZEN_FROM:
            return
        for section in self._sections:
            is_frozen = Feature.FROZEN_NUMBERS in system_of(section.settings).supports
            if is_frozen and section.ids - baseline.others:
                yield from self._first_out_of_order(baseline.record, section)

    def _first_out_of_order(self, record: Record, section: Section) -> Iterator[Message]:
        # A late entry may still take a place by strength (2.4), so only those known then are compared.
        then = [player.id for player in initial_order(p for p in record.players if p.id in section.ids)]
        known = set(then)
        now = [player.id for player in section.entrants if player.id in known]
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
    if edit.board and NOT_PAIRED not in (edit.was, edit.now) and not edit.is_move:
        confirm = action("record", board=edit.board, result=edit.now, round=edit.round)
    else:
        confirm = action("check", confirm=True)
    return msg("Change it back, or confirm it with: {remedy}", remedy=confirm).in_forms(
        msg("Change it back in the file, or keep it on the Check screen.")
    )


def _differences(then: Round, corrections: list[Change], now: Round, pairs_only: bool) -> list[Change]:
    expected, found = (
        {people: value or NO_RESULT for people, value in outcomes_in(round_).items()}
        for round_ in (then, now)
    )
    expected |= {(change.white, change.black): change.now for change in corrections if not change.is_move}
    boards = {(game.white, game.black): game.board for game in (*then.games, *now.games)}
    changes = []
    for people in expected | found:
        was, is_now = expected.get(people, NOT_PAIRED), found.get(people, NOT_PAIRED)
        # Results and requested byes may still be written into the round that is in play.
        is_pairing = NOT_PAIRED in (was, is_now) if people[1] else not _ALLOCATED.isdisjoint((was, is_now))
        if was != is_now and (is_pairing or not pairs_only):
            changes.append(Change(now.number, boards.get(people), *people, was, is_now))
    return sorted(changes, key=lambda change: (change.board is None, change.board))


def _moves(then: Round, corrections: list[Change], now: Round) -> list[Change]:
    """Return the rows that stand on another board of their match, which tiebreaks and board prizes read."""
    expected = _seats(then) | {(each.white, each.black): each.now for each in corrections if each.is_move}
    boards = {(game.white, game.black): game.board for game in now.games}
    return [
        Change(now.number, boards.get(people), *people, expected[people], seat)
        for people, seat in _seats(now).items()
        if expected.get(people, seat) != seat
    ]


def _seats(round_: Round) -> dict[tuple[str, str], str]:
    seats = {(g.white, g.black): g.seat for g in round_.games} | {(b.player, ""): b.seat for b in round_.byes}
    return {people: f"{ON_BOARD}{seat.board}" for people, seat in seats.items() if seat}
