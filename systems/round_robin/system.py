"""A round robin, single or double, by the Berger tables."""

from collections.abc import Mapping, Sequence

from swissopt.models.errors import InputError, SwissoptError
from swissopt.models.messages import Message, action, msg
from swissopt.models.players import Player
from swissopt.models.rounds import Round
from swissopt.models.sections import Section
from swissopt.scoring.basis import Basis
from swissopt.systems.explainer import Background, Explainer
from swissopt.systems.features import Feature
from swissopt.systems.protocol import Planned, System
from swissopt.systems.round_robin.berger import berger_length
from swissopt.systems.round_robin.breaches import free_points, missing_games, round_breaches
from swissopt.systems.round_robin.entrants import early_leavers, leaving_notes, seat_late
from swissopt.systems.round_robin.explainer import RoundRobinExplainer
from swissopt.systems.round_robin.numbering import BergerTable, table_of
from swissopt.systems.round_robin.planning import free_notes, plan_from, require_followed


class RoundRobin(System):
    name = "round-robin"
    title = msg("Round robin, by the Berger tables")
    summary = msg("Everybody plays everybody, by Berger tables")
    supports = frozenset({Feature.COLORS, Feature.ABSENCES, Feature.SCHEDULE})
    trf_code = "FIDE_ROUNDROBIN"
    trf_aliases: tuple[str, ...] = ("BERGER_ROUNDROBIN", "BERGER_ROUNDROBIN_G1")
    trf_type = "Round Robin"
    double = False

    def __init__(self) -> None:
        self.basis = Basis(("SB", "DE", "WIN"), all_play_all=True, under_half=self._under_half)

    def table(self, section: Section) -> BergerTable:
        return table_of(section, self.double)

    def pair(self, section: Section) -> Planned:
        return plan_from(self.table(section))

    def breaches(self, section: Section, round_: Round) -> list[Message]:
        return list(round_breaches(section, round_, self.double))

    def explainer(self, section: Section, round_: Round, background: Background) -> Explainer:
        after = section.with_rounds((*section.rounds, section.part_of(round_)))
        return RoundRobinExplainer(self.table(after), section, round_)

    def nothing_to_pair(self, sections: Sequence[Section]) -> SwissoptError:
        remedy = action("add_player")
        return InputError(
            msg("A round robin needs at least two players in one section. Use `{remedy}`.", remedy=remedy)
        )

    def rounds_for(self, entrants: int) -> int:
        return berger_length(entrants, self.double)

    def length(self, section: Section) -> int:
        return self.table(section).rounds

    def kept_order(self, section: Section) -> Sequence[str]:
        return self.table(section).ids

    def fixtures(self, section: Section) -> Mapping[int, Sequence[tuple[str, str]]]:
        table = self.table(section)
        if coming := range(section.coming, table.rounds + 1):
            require_followed(table)
        return {number: table.boards(number) for number in coming}

    def drawn(self, section: Section, number: int) -> Sequence[tuple[str, str]]:
        table = self.table(section)
        return () if table.strays() else table.boards(number)

    def seat(self, section: Section, player: Player) -> list[Message] | None:
        return seat_late(self.table(section), player) if section.rounds else None

    def withdrawal_notes(self, section: Section, player: Player) -> list[Message]:
        return leaving_notes(self.table(section), player)

    def coming_notes(self, section: Section) -> list[Message]:
        return list(free_notes(self.table(section)))

    def free_rounds(self, section: Section) -> set[tuple[int, str]]:
        """The odd one out is free, and so is everybody once the section has finished."""
        table = self.table(section)
        return {
            (round_.number, player)
            for round_ in section.rounds
            for player in (table.ids if round_.number > table.rounds else [table.free(round_.number)])
            if player
        }

    def gaps(self, section: Section) -> list[tuple[int, Message]]:
        table = self.table(section)
        return [*missing_games(table), *free_points(table)]

    def odd_field(self, bye_points: Message | str) -> Message:
        return msg("In an odd field, one player is free in each round. That is no bye.")

    @property
    def decider(self) -> Message:
        return msg("In a {system} event the Berger table decides every game.", system=self.name)

    def _under_half(self, section: Section) -> list[str]:
        return early_leavers(self.table(section))


class DoubleRoundRobin(RoundRobin):
    name = "double-round-robin"
    title = msg("Double round robin, by the Berger tables")
    summary = msg("The same twice, with the colors reversed")
    trf_code = "FIDE_DOUBLEROUNDROBIN"
    trf_aliases = ()  # Berger's own double tables lack FIDE's swap of two rounds
    trf_type = "Double Round Robin"
    double = True
