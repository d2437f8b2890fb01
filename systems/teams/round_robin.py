"""The round robin that pairs `team_section`: the same table, told of teams and matches."""

from dataclasses import replace
from math import inf

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, action, msg, warning
from swissopt.models.players import Player, fold
from swissopt.models.sections import Section, section_argument
from swissopt.scoring.codes import TEAM_ROUND_ROBIN_ORDER
from swissopt.systems.protocol import Planned
from swissopt.systems.round_robin.entrants import early_leavers
from swissopt.systems.round_robin.numbering import BergerTable
from swissopt.systems.round_robin.system import RoundRobin


class TableOfTeams(RoundRobin):
    def __init__(self) -> None:
        super().__init__()
        self.basis = replace(self.basis, tiebreaks=TEAM_ROUND_ROBIN_ORDER, for_teams=True)

    def table(self, section: Section) -> BergerTable:
        """A team that left before the draw, or came after it, has no number and must not look seeded."""
        drawn = set(map(fold, section.settings.teams.order))
        is_closed = bool(drawn and section.rounds)
        teams = (
            replace(team, seed=None)
            if fold(team.name) not in drawn and (is_closed or team.last_round == 0)
            else team
            for team in section.tournament.players
        )
        return super().table(section._replace(tournament=replace(section.tournament, players=tuple(teams))))

    def pair(self, section: Section) -> Planned:
        round_, present = super().pair(section).round, section.present()
        forfeits = [
            warning(
                "{team} is away in round {round}, and loses the match against {opponent} by forfeit.",
                team=section.names(team),
                round=round_.number,
                opponent=section.names(opponent),
            )
            for match in round_.games
            for team, opponent in ((match.white, match.black), (match.black, match.white))
            if team not in present
        ]
        return Planned(round_, forfeits)

    def seat(self, section: Section, player: Player) -> list[Message] | None:
        table = self.table(section)
        if player.id not in table.ids:
            raise InputError(
                msg(
                    "The draw has no team {team!r}, and no new one can enter: the round robin has begun, and "
                    "every number of its table is taken. Only an odd field has room for one more.",
                    team=player.name,
                )
            )
        return [missed for _, missed in _missing(table, player.id)]

    def withdrawal_notes(self, section: Section, player: Player) -> list[Message]:
        if not section.rounds and not player.last_round:
            return []  # the table will be drawn without it
        notes = [msg("The remaining matches of {team} will be written as forfeits.", team=player.name)]
        if player.id in early_leavers(self.table(section)):
            early = msg(
                "{team} leaves before playing half of its matches, so is marked under-half.", team=player.name
            )
            notes.append(early)
        return notes

    def coming_notes(self, section: Section) -> list[Message]:
        if (free := self.table(section).free(section.coming)) is None:
            return []
        return [msg("{team} has no match in round {round}.", team=section.names(free), round=section.coming)]

    def gaps(self, section: Section) -> list[tuple[int, Message]]:
        return _missing(self.table(section))


class DoubleTableOfTeams(TableOfTeams):
    double = True


def _missing(table: BergerTable, team: str | None = None) -> list[tuple[int, Message]]:
    """Return the table's matches, or those of one team, that the paired rounds lack."""
    return [
        (round_.number, _lacking(table.section, round_.number, white, black))
        for round_ in (() if table.strays() else table.section.rounds)
        for white, black in table.boards(round_.number)
        if team in (None, white, black) and not any(white in (g.white, g.black) for g in round_.games)
    ]


def _lacking(section: Section, number: int, *ids: str) -> Message:
    white, black = (section.tournament.by_id[team] for team in ids)
    late = max(white, black, key=lambda team: (team.first_round, team.seed or inf)).name
    where = {"round": number} | section_argument(section)
    return warning(
        "Round {round} lacks the match {white} - {black}. Once {late} has all its players, score it as a "
        "forfeit with `{forfeit}`, or make it up with `{lineup}`.",
        round=number,
        white=white.name,
        black=black.name,
        late=late,
        forfeit=action("forfeit", teams=[late], **where),
        lineup=action("lineup", team=late, players=..., **where),
    )
