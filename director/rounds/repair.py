"""Mend the latest round after no-shows and latecomers."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from swissopt.director.acceleration import with_group_a_as_begun
from swissopt.director.audit.copies import copy_of_round
from swissopt.director.audit.corrections import Ledger
from swissopt.director.audit.records import breaches_then, entered_in, pairings_of
from swissopt.director.entries.lookup import find_player
from swissopt.director.preparation.defaults import with_drawn_color
from swissopt.director.progress import chosen_sections, which_section
from swissopt.director.rounds.attendance import boards_that_stay, byes_after, new_field
from swissopt.formats.folder.records import Made, Records
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import action, msg, warning
from swissopt.models.progress import paired_round
from swissopt.models.rounds import Game, Round
from swissopt.models.sections import sections_of, with_round
from swissopt.models.tournament import Tournament
from swissopt.scoring.sections import find_section
from swissopt.systems.event.repair import repaired_round
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


class Repair(NamedTuple):
    old: Tournament  # the section that is repaired, as an event of its own, or else the whole tournament
    new: Tournament
    section: str | None = None

    @property
    def changes_anything(self) -> bool:
        return self.new != self.old

    @property
    def removed(self) -> list[Game]:
        return _only_in(self.old.rounds[-1], self.new.rounds[-1])

    @property
    def added(self) -> list[Game]:
        return _only_in(self.new.rounds[-1], self.old.rounds[-1])


def plan_repair(
    state: State,
    absent: Collection[str] = (),
    arrive: Collection[str] = (),
    started: Collection[int] = (),
    name: str | None = None,
) -> Outcome[Repair]:
    """Work out the repair, and leave the state as it is. Players are given as the director names them."""
    whole = with_group_a_as_begun(state)
    leaving, coming = ({find_player(whole, text).id for text in texts} for texts in (absent, arrive))
    name = _section_to_repair(whole, name, leaving | coming)
    old = _view(whole, name)
    number = _repairable_round(old)
    if both := sorted(leaving & coming):
        raise InputError(
            msg("{name} is given as both absent and arriving. Choose one.", name=old.by_id[both[0]].name)
        )
    players = tuple(entered_in(p, number) if p.id in coming else p for p in old.players)
    before = replace(old, players=players, rounds=old.rounds[:-1])
    warnings = [report for _, report in Ledger(state).edit_reports(with_remedy=False)]
    warnings += [
        warning("{name} had withdrawn, and now plays in the later rounds too.", name=p.name)
        for p in old.players
        if p.last_round != before.by_id[p.id].last_round
    ]
    round_, kept = boards_that_stay(before, old.rounds[-1], leaving, coming, started, warnings)
    field = new_field(before, round_, leaving, coming, kept)
    if alone := [before.by_id[i].name for i in sorted(coming - set(field)) if not before.by_id[i].house]:
        raise InputError(
            msg(
                "{name} would have nobody to play in round {round}, so nothing was changed.",
                name=alone[0],
                round=number,
            )
        )
    drawn = before if before.settings.first_color else with_drawn_color(before)[0]
    repaired, tables = (
        repaired_round(whole, drawn, round_, field, kept) if len(field) > 1 else (Round(number), [])
    )
    _require_games(repaired)
    repaired = replace(repaired, byes=byes_after(before, round_, repaired, leaving))
    if repaired.games == old.rounds[-1].games and set(repaired.byes) == set(round_.byes):
        new = replace(old, players=players)
    else:
        new = replace(drawn, rounds=(*before.rounds, repaired))
    return Outcome(state, Repair(old, new, name), (*warnings, *tables))


def carry_out(state: State, repair: Repair) -> Outcome[Path]:
    """Make a planned repair, and return where the copy of the round that it replaces is kept."""
    state = state.with_tournament(with_group_a_as_begun(state))
    if _view(state.tournament, repair.section) != repair.old:
        raise OutOfTurnError(
            msg("The tournament changed after the repair was worked out, so nothing was saved. Try again.")
        )
    round_ = repair.new.rounds[-1]
    copy, ledger = copy_of_round(state, round_.number, repair.section), Ledger(state)
    before = replace(repair.new, rounds=repair.new.rounds[:-1])
    carried = _carried(state, round_)
    state = state.with_documents({**ledger.confirming(before.by_id), **copy})
    state = state.with_documents(ledger.record(before, round_, Made.REPAIRED, repair.section, carried))
    return Outcome(
        state.with_tournament(_merged(state.tournament, repair)), state.places.document(next(iter(copy)))
    )


def _section_to_repair(tournament: Tournament, name: str | None, players: set[str]) -> str | None:
    """Return None where all sections can be mended at once, and otherwise the one that is meant."""
    sections = chosen_sections(tournament, name)
    for stranger in sorted(players.difference(*(section.ids for section in sections))):
        raise InputError(
            msg(
                "{name} is not in section {section}.",
                name=tournament.by_id[stranger].name,
                section=sections[0].name,
            )
        )
    able = [s for s in sections if Feature.REPAIR in system_of(s.settings).supports]
    is_level = all(len(section.rounds) == len(tournament.rounds) for section in sections)
    if name is None and (len(sections) == 1 or not able or (is_level and len(able) == len(sections))):
        return None
    meant = (
        [s for s in sections if s.ids & players]
        or [s for s in able if s.rounds and s.rounds[-1].open_games]
        or sections
    )
    if len(meant) > 1:
        raise which_section("repair", meant)
    return meant[0].name


def _view(tournament: Tournament, name: str | None) -> Tournament:
    return tournament if name is None else find_section(tournament, name).tournament


def _merged(whole: Tournament, repair: Repair) -> Tournament:
    new = repair.new
    players = tuple(new.by_id.get(player.id, player) for player in whole.players)
    settings = replace(whole.settings, first_color=new.settings.first_color)
    return with_round(Tournament(settings, players, whole.rounds), new.by_id, new.rounds[-1])


def _repairable_round(tournament: Tournament) -> int:
    for section in sections_of(tournament):
        system_of(section.settings).require(Feature.REPAIR)
    number = paired_round(tournament, None).number
    if unfinished := [r.number for r in tournament.rounds[:-1] if r.open_games]:
        raise OutOfTurnError(
            msg(
                "Round {earlier} lacks a result, so round {round} cannot be repaired yet. "
                "Enter it with `{remedy}`.",
                earlier=unfinished[0],
                round=number,
                remedy=action("record"),
            )
        )
    return number


def _require_games(repaired: Round) -> None:
    if not repaired.games:
        raise InputError(
            msg(
                "Round {round} would have no game left, so it was not repaired. "
                "Enter forfeits with `{record}`, or take the round back with `{unpair}`.",
                round=repaired.number,
                record=action("record"),
                unpair=action("unpair"),
            )
        )


def _only_in(round_: Round, other: Round) -> list[Game]:
    seats = {(game.board, game.white, game.black) for game in other.games}
    return [game for game in round_.games if (game.board, game.white, game.black) not in seats]


def _carried(state: State, round_: Round) -> tuple[int, ...]:
    """The kept boards that were legal when published. A correction or a new ban since does not fault them."""
    legal: set[tuple[str, str]] = set()
    for known in pairings_of(state, round_.number, Records(state.archive)):
        is_legal = known.made is Made.SOLVER or not breaches_then(known, known.published)
        legal |= {(g.white, g.black) for g in known.published.games if is_legal or g.board in known.carried}
    return tuple(game.board for game in round_.games if (game.white, game.black) in legal)
