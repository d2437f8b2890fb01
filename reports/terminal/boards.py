"""The players' own results in a team event, board by board, for a terminal."""

from collections.abc import Sequence

from swissopt.models.messages import Voice, msg
from swissopt.models.tournament import Tournament
from swissopt.reports.labels import titled
from swissopt.reports.text import Column, aligned, decimals, said
from swissopt.scoring.standings import Standings
from swissopt.scoring.teams.boards import BoardResult, board_results
from swissopt.scoring.teams.terms import board_terms


def boards_table(tournament: Tournament, standings: Standings, voice: Voice) -> str:
    paragraphs = [said(titled(tournament, msg("Results by board")), voice)]
    for teams in filter(None, (part.teams for part in standings.sections)):
        section, results = teams.players.name, board_results(teams)
        if standings.has_sections and section:
            paragraphs.append(said(msg("Section: {section}", section=section), voice))
        if results:
            terms = board_terms(teams.players.settings, len(teams.rounds))
            paragraphs += [aligned(board_columns(results), voice), said(terms, voice)]
        else:
            paragraphs.append(said(msg("No game has been played yet."), voice))
    return "\n\n".join(paragraphs)


def board_columns(results: Sequence[BoardResult]) -> list[Column]:
    return [
        Column(msg("Board"), [str(each.board) for each in results], right=True),
        Column(msg("Rank"), [str(each.rank or "-") for each in results], right=True),
        Column(msg("Id"), [each.player.id for each in results], right=True),
        Column(msg("Name"), [each.player.name for each in results]),
        Column(msg("Team"), [each.team.name for each in results]),
        Column(msg("Score"), decimals(each.score for each in results), right=True),
        Column(msg("Games"), [str(each.games) for each in results], right=True),
        Column("%", decimals(round(each.percentage, 1) for each in results), right=True),
        Column(msg("Performance"), [str(each.performance or "-") for each in results], right=True),
    ]
