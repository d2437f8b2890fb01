"""The prizes of a team section: its places go to the teams, and its board prizes to their players."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from swissopt.models.messages import Message, action, msg, warning
from swissopt.models.players import Player, fold
from swissopt.models.prizes import ANY_BOARD, RESERVES, Measure, Prize, PrizeFund
from swissopt.models.sections import Section, section_argument
from swissopt.models.teams.rosters import Team
from swissopt.scoring.prizes.lists import Finisher, Ledger, award, listed, passed_over
from swissopt.scoring.prizes.teams import TeamAward, team_awards
from swissopt.scoring.standings import SectionStandings, Standings
from swissopt.scoring.teams.boards import BoardResult, board_results, ranked
from swissopt.scoring.teams.scores import TeamScores
from swissopt.scoring.teams.terms import board_terms


def award_places(
    standings: Standings, part: SectionStandings, teams: TeamScores, prizes: Sequence[Prize], ledger: Ledger
) -> Iterator[TeamAward]:
    """A team has its average rating, and the tags and values that all of its players share."""
    settings, own = teams.players.settings, ledger.apart()
    fund = replace(settings.prize_fund, unrated_limit=None)
    rows = zip(part.table["id"], part.table["score"], part.table["rank"], strict=True)
    ranking = [Finisher(_entrant(teams.by_id[id_]), score, rank) for id_, score, rank in rows]
    offered = [_for_teams(prize, teams) for prize in prizes]
    own.warnings += dict.fromkeys(_unclaimed(offered, ranking))
    paired = {i for round_ in part.section.rounds for game in round_.games for i in (game.white, game.black)}
    gone = {i for i, marks in standings.of(part).marks.items() if "withdrawn" in marks and not fund.withdrawn}
    idle = {each.player.id for each in ranking if each.player.id not in paired and not each.score}
    if names := [team.name for team in passed_over(ranking, offered, fund, gone)]:
        own.working.append(msg("Teams that withdrew win nothing: {names}.", names=listed(names)))
    ranking = [each for each in ranking if each.player.id not in gone | idle]
    award(ranking, offered, fund, own, partial(_play_off, part.section))
    return team_awards(ranking, part.section.name, own)


def _entrant(team: Team) -> Player:
    shared = set.intersection(*({fold(tag) for tag in player.tags} for player in team.roster))
    return Player(team.id, team.name, team.rating, tags=tuple(sorted(shared)))


def _for_teams(prize: Prize, teams: TeamScores) -> Prize:
    prize = replace(prize, teams=teams.players.settings.teams.column)
    if (among := prize.among) is None:
        return prize
    whole = (team.id for team in teams.by_id.values() if all(player.id in among for player in team.roster))
    return replace(prize, among=frozenset(whole))


def _unclaimed(prizes: Sequence[Prize], ranking: Sequence[Finisher]) -> Iterator[Message]:
    for prize in prizes:
        if prize.is_for_group and not any(prize.admits(each.player) for each in ranking):
            yield warning(
                "{prize} goes to a team whose players all qualify, and there is none. "
                'To give it to a player, add board = "any".',
                prize=prize.label,
            ).in_forms(
                msg(
                    "{prize} goes to a team whose players all qualify, and there is none. "
                    "To give it to a player, make it a board prize in Settings.",
                    prize=prize.label,
                )
            )


def _play_off(section: Section, teams: Sequence[Player], prize: Prize) -> Message:
    names = [team.name for team in teams]
    return warning(
        "{names} are tied on every tiebreak for the trophy for {prize}. It is listed by pairing number: "
        "settle it by a play-off or by lot, and record the order, best first, with `{remedy}`.",
        names=listed(names),
        prize=prize.label,
        remedy=action("playoff", players=names, **section_argument(section)),
    )


def award_boards(teams: TeamScores, prizes: Sequence[Prize], ledger: Ledger) -> None:
    """Each board is a list of its own, and so are all the players and all the reserves."""
    if not prizes:
        return
    fund, results = teams.players.settings.prize_fund, board_results(teams)
    ledger.working.append(board_terms(teams.players.settings, len(teams.rounds)))
    for board in dict.fromkeys(prize.which_board for prize in prizes):
        offered = [prize for prize in prizes if prize.which_board == board]
        rivals = ranked((each for each in results if _competes(each, board)), fund.board_measure)
        short = {each.player.id for each in results if each.rank is None}
        gone = {each.player.id for each in rivals if _has_left(each.player, teams) and not fund.withdrawn}
        ranking = [_finisher(each, fund) for each in rivals]
        if names := [player.name for player in passed_over(ranking, offered, fund, short)]:
            ledger.working.append(msg("Too few games for a board prize: {names}.", names=listed(names)))
        ranking = [each for each in ranking if each.player.id not in short]
        if names := [player.name for player in passed_over(ranking, offered, fund, gone)]:
            ledger.working.append(msg("Players who withdrew win nothing: {names}.", names=listed(names)))
        ranking = [each for each in ranking if each.player.id not in gone and not each.player.house]
        award(ranking, offered, fund, ledger, _by_lot)


def _competes(result: BoardResult, board: int | str) -> bool:
    return result.is_reserve if board == RESERVES else board in (ANY_BOARD, result.board)


def _has_left(player: Player, teams: TeamScores) -> bool:
    return player.last_round is not None and player.last_round < len(teams.rounds)


def _finisher(result: BoardResult, fund: PrizeFund) -> Finisher:
    value, measure = result.merit(fund.board_measure)[0], fund.board_measure
    words = {
        Measure.PERCENTAGE: msg("On {percent}%", percent=f"{float(value):.1f}".removesuffix(".0")),
        Measure.PERFORMANCE: msg("On a performance of {rating}", rating=int(value)),
    }
    return Finisher(result.player, value, result.rank or 0, words.get(measure))


def _by_lot(players: Sequence[Player], prize: Prize) -> Message:
    return warning(
        "{names} are tied on every tiebreak for the trophy for {prize}. Settle it by lot.",
        names=listed(player.name for player in players),
        prize=prize.label,
    )
