"""The forms and fields that only an event whose rules pair teams has."""

from swissopt.api.configuring import Plain
from swissopt.desk.settings import choices
from swissopt.desk.settings.choices import select
from swissopt.desk.settings.fields import Choices, Control, Field, Group
from swissopt.models.messages import Message, msg, verbatim
from swissopt.models.players import fold
from swissopt.models.prizes import ANY_BOARD, EACH_BOARD, RESERVES
from swissopt.models.teams.settings import TeamSettings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import team_sections


def matches(tournament: Tournament) -> list[Group]:
    return [
        Group(msg("Teams and boards"), _rosters(tournament)),
        Group(msg("Match points"), _points()),
        Group(msg("Colors"), _colors()),
        Group(msg("Pairing numbers"), [_order()], is_folded=True),
    ]


def prize_winners(tournament: Tournament, held: Plain) -> list[Field]:
    """Ask whether a prize goes to the teams or to the players of a board."""
    sections = team_sections(tournament)
    if not sections:
        return []
    boards = max(section.settings.teams.boards for section in sections)
    winners: dict[str, Message] = {
        "": msg("The teams, by their standings"),
        EACH_BOARD: msg("The players of each board"),
        **{str(n): msg("The players of board {board}", board=n) for n in range(1, boards + 1)},
        ANY_BOARD: msg("The players of any board"),
        RESERVES: msg("The reserves"),
    }
    if (board := str(held.get("board", ""))) not in winners:  # as the file spells it
        winners[board] = verbatim(board)
    return [select("board", msg("Who competes for it"), winners)]


def prize_groupings(tournament: Tournament, held: Plain) -> Choices:
    """The board column is left out, since "for each board" would be taken for a board prize."""
    boards = {fold(section.settings.teams.board_column) for section in team_sections(tournament)}
    offered = choices.groupings(tournament)
    return (
        offered
        if "each" in held
        else {key: label for key, label in offered.items() if fold(key) not in boards}
    )


def board_prizes(tournament: Tournament) -> list[Group]:
    if not team_sections(tournament):
        return []
    measures = {"": msg("Percentage"), "points": msg("Points"), "performance": msg("Performance")}
    boards = {"": msg("Where they played most"), "roster": msg("Their place in the team")}
    half = msg("If empty: half of the rounds.")
    fields = [
        select("prize_fund.board_measure", msg("Players of a board are ranked by"), measures),
        Field("prize_fund.board_games", msg("Games needed"), Control.NUMBER, half),
        select("prize_fund.board_by", msg("A player's board is"), boards),
    ]
    return [Group(msg("Board prizes"), fields)]


def kept_apart(tournament: Tournament) -> list[Field]:
    hint = msg("One team on each line.")
    return [Field("teams", msg("Teams"), Control.LINES, hint)] if team_sections(tournament) else []


def _rosters(tournament: Tournament) -> list[Field]:
    usual, own = TeamSettings(), choices.own_groupings(tournament)
    return [
        Field("teams.boards", msg("Boards in a match"), Control.NUMBER, usual=str(usual.boards)),
        select(
            "teams.column",
            msg("Column with the team"),
            choices.with_usual(choices.groupings(tournament), usual.column, usual.column),
        ),
        select(
            "teams.board_column",
            msg("Column with the board order"),
            choices.with_usual(own, usual.board_column, choices.LIST_ORDER),
        ),
    ]


def _points() -> list[Field]:
    usual, as_draw = TeamSettings(), msg("If empty, as a drawn match.")
    scores = {"": msg("Match points"), "game-points": msg("Game points")}
    return [
        select("teams.primary", msg("Teams are paired and ranked by"), scores),
        Field("teams.win", msg("A match won"), usual=str(usual.win)),
        Field("teams.draw", msg("A match drawn"), usual=str(usual.draw)),
        Field("teams.loss", msg("A match lost"), usual=str(usual.loss)),
        Field("teams.bye_match_points", msg("Match points for the odd team out"), hint=as_draw),
        Field("teams.bye_game_points", msg("Game points for the odd team out"), hint=as_draw),
    ]


def _colors() -> list[Field]:
    types = {"": msg("Type A: simple"), "b": msg("Type B: strong and mild"), "none": choices.NONE}
    pattern = msg("W is White and B is Black, from board 1 on. The letters repeat: WB, or WBBW.")
    return [
        Field(
            "teams.board_colors",
            msg("Colors of the team named first"),
            hint=pattern,
            usual=TeamSettings().board_colors,
        ),
        select("teams.color_type", msg("Color preferences, in a Swiss"), types),
        select(
            "teams.secondary_for_colors",
            msg("The other score helps to decide colors"),
            {"": msg("Yes"), "no": msg("No")},
        ),
    ]


def _order() -> Field:
    hint = msg("One team on each line. Teams that are not listed follow, by rating.")
    return Field("teams.order", msg("Teams, from number 1 down"), Control.LINES, hint)
