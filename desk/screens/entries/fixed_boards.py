"""Set a board of a coming round by hand, or leave it to the pairing again."""

from starlette.responses import Response

from swissopt.api import entries
from swissopt.desk.screens.entries.remedies import offers_force
from swissopt.desk.visit import Visit
from swissopt.director.teams.entrants import entrants_for
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg
from swissopt.models.sections import sections_of
from swissopt.systems.event.matches import team_sections


def form(visit: Visit, *refusal: Message) -> Response:
    coming = {player: section.coming for section in sections_of(visit.tournament) for player in section.ids}
    boards = [board for board in visit.tournament.settings.fixed if board.round >= coming[board.white]]
    return visit.page(
        "players_fix.html",
        *refusal,
        status=422 if refusal else 200,
        boards=sorted(boards, key=lambda board: board.round),
        can_force=bool(refusal),
        team_sections=[section.name for section in team_sections(visit.tournament)],
        entrants=entrants_for(visit.tournament) if boards else {},
    )


def fix(visit: Visit) -> Response:
    cancel = bool(visit.text("cancel"))
    try:
        state, board, notes = entries.fix(
            visit.store,
            visit.text("white"),
            visit.text("black"),
            round=visit.number("round"),
            force=bool(visit.text("force")),
            cancel=cancel,
            section=visit.text("section") or None,
        )
    except InputError as error:
        if not offers_force(error.message):
            raise
        return form(visit, error.message)
    values = {"round": board.round, "game": entries.describe_fixed(state.tournament, board)}
    if cancel:
        return visit.done(msg("Round {round}: {game} is no longer fixed.", **values), to="players/fix")
    return visit.done(msg("Round {round}: {game} is fixed.", **values), *notes, to="players/fix")
