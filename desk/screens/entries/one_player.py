"""The director's page for one player. It is the only one that shows their contact details."""

from collections.abc import Callable

from starlette.responses import Response

from swissopt.api import entries, rulings, teams
from swissopt.desk.screen import Handler
from swissopt.desk.screens.entries import changes, one_team
from swissopt.desk.screens.entries.listing import badges
from swissopt.desk.screens.entries.remedies import offers_force, seat_offer
from swissopt.desk.visit import Visit
from swissopt.director.entries.lookup import find_player
from swissopt.director.teams.entrants import Entrant
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg
from swissopt.models.players import Player, fold
from swissopt.models.sections import Section, section_of
from swissopt.models.teams.rosters import teams_of
from swissopt.reports.labels import with_id
from swissopt.reports.terminal import entries as said
from swissopt.reports.terminal.rosters import placed, player_bye_changed


def page(visit: Visit, only: str | None = None, *refusal: Message) -> Response:
    """Show every form, or `only` the one that a remedy opened. Without a player, ask for one first."""
    if only in one_team.CHANGES and (team := _team_meant(visit)):
        return visit.done(to=visit.url(f"teams/{only}", **{**visit.query, "player": None, "team": team}))
    if not visit.text("player"):
        return visit.page("players_choose.html", only=only or "player", takes_team=only in one_team.CHANGES)
    tournament = visit.tournament
    player = find_player(tournament, visit.text("player"))
    section, (entrant,) = section_of(tournament, player.id), rulings.entrants(tournament, [player.id])
    if entrant.team and only == "adjust":  # only teams are ranked
        return visit.done(to=visit.url("teams/adjust", team=entrant.typed, section=section.name or None))
    return visit.page(
        "players_player.html",
        *refusal,
        status=422 if refusal else 200,
        only=only,
        can_force=bool(refusal),
        badges=list(badges(section, player)),
        elsewhere=[name for name in entries.section_names(tournament) if name != section.name],
        offers=seat_offer(tournament, player),
        member_of=entrant.team,
        private=_private_cells(section, player) if entrant.team else player.other,
        teams=teams_of(section) if entrant.team else [],
        **changes.shown(visit, Entrant(section, player)),
    )


def _private_cells(section: Section, player: Player) -> list[tuple[str, str]]:
    """The team and the board order are the director's own columns too, but everybody sees those."""
    public = {fold(section.settings.teams.column), fold(section.settings.teams.board_column)}
    return [(heading, text) for heading, text in player.other if fold(heading) not in public]


def _team_meant(visit: Visit) -> str:
    """A team's remedy is the same operation as a player's, and names the team as `team` or as `player`."""
    typed = visit.text("player")
    if not typed:
        return visit.text("team")
    is_team = typed not in visit.tournament.by_id and fold(typed) in map(fold, visit.team_names)
    return typed if is_team else ""


def form_of(operation: str) -> Handler:
    return lambda visit: page(visit, operation)


def saving(operation: str) -> Handler:
    def save(visit: Visit) -> Response:
        try:
            messages = CHANGES[operation](visit, visit.text("player"))
        except InputError as error:
            if not offers_force(error.message):
                raise
            return page(visit, operation, error.message)
        return visit.done(*messages, to=visit.url("players/player", player=visit.text("player")))

    return save


def _correct(visit: Visit, who: str) -> list[Message]:
    """Only what was edited is sent on, so that a change made elsewhere to another field stays."""
    edited = [f for f in entries.DETAILS if f in visit.form and visit.text(f) != visit.text(f"was_{f}")]
    _, player, notes = entries.correct_player(
        visit.store, who, {field: visit.text(field) for field in edited}
    )
    return [msg("{player}: the entry is saved.", player=with_id(player)), *notes]


def _bye(visit: Visit, who: str) -> list[Message]:
    state, change, notes = entries.bye(visit.store, who, **changes.bye_asked(visit))
    return [player_bye_changed(change, state.tournament), *notes]


def _withdraw(visit: Visit, who: str) -> list[Message]:
    _, player, notes = entries.withdraw(visit.store, who, after=visit.number("after"))
    return [said.withdrawn(player), *notes]


def _return(visit: Visit, who: str) -> list[Message]:
    _, player, notes = entries.return_player(visit.store, who)
    return [said.returned(player), *notes]


def _move(visit: Visit, who: str) -> list[Message]:
    if visit.text("team"):
        team, board = visit.text("team"), visit.number("board")
        state, player, notes = teams.place_player(visit.store, who, team=team, board=board)
        return [placed(section_of(state.tournament, player.id), player), *notes]
    _, player, notes = entries.move(visit.store, who, visit.text("section"))
    return [said.moved(player), *notes]


def _set_table(visit: Visit, who: str) -> list[Message]:
    _, player, notes = entries.set_table(visit.store, who, visit.text("table"))
    return [said.table_set(player), *notes]


def _adjust(visit: Visit, who: str) -> list[Message]:
    (entrant,) = rulings.entrants(visit.tournament, [find_player(visit.tournament, who).id])
    return changes.adjust(visit, entrant)


# Each is named as its operation is, and returns what the director is told.
CHANGES: dict[str, Callable[[Visit, str], list[Message]]] = {
    "correct_player": _correct,
    "bye": _bye,
    "withdraw": _withdraw,
    "return_player": _return,
    "move": _move,
    "set_table": _set_table,
    "adjust": _adjust,
}
