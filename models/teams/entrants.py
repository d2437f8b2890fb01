"""A team section as an event whose entrants are its teams, and whose games are its matches.

Pairing, tiebreaks and explanations read this view as they read any section, so they need no twin for teams.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from swissopt.models.players import Player, fold
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Round
from swissopt.models.sections import Section
from swissopt.models.settings import KeepApart, Points, Settings
from swissopt.models.teams.matches import TeamRound, team_rounds
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.teams.settings import Score
from swissopt.models.tournament import Tournament


def team_section(section: Section, score: Score | None = None) -> Section:
    """Return the section of the teams, scored in match points or game points, by default the primary."""
    score, teams = score or section.settings.teams.primary, teams_of(section)
    entrants = tuple(_entrant(team, section) for team in teams)
    other = team_points(section.settings, score.other)
    rounds = tuple(_round(r, score, other) for r in team_rounds(section.rounds, teams, section.settings))
    tournament = Tournament(_settings(section.settings, teams, score), entrants, rounds)
    return Section(section.name, frozenset(tournament.by_id), tournament)


def team_points(settings: Settings, score: Score) -> Points:
    """Return what a match is worth. In game points that is every board won, drawn or lost."""
    teams, game = settings.teams, settings.points
    if score is Score.MATCH_POINTS:
        bye = teams.draw if teams.bye_match_points is None else teams.bye_match_points
        return Points(teams.win, teams.draw, teams.loss, bye)
    bye = teams.boards * game.draw if teams.bye_game_points is None else teams.bye_game_points
    return Points(teams.boards * game.win, teams.boards * game.draw, teams.boards * game.loss, bye)


def _entrant(team: Team, section: Section) -> Player:
    """A team takes part for as long as any of its players does, and has a bye when none can play."""
    first, lasts = min(p.first_round for p in team.roster), [p.last_round for p in team.roster]
    asked = {number for player in team.roster for number, _ in player.byes} | {section.coming}
    entrant = Player(
        team.id,
        team.name,
        team.rating,
        section=section.name,
        seed=int(team.id),
        first_round=first,
        last_round=None if None in lasts else max(last or 0 for last in lasts),
        club=team.roster[0].club,
        federation=team.roster[0].federation,
        other=team.roster[0].other,
    )
    idle = [number for number in sorted(asked) if entrant.is_entered(number) and not team.available(number)]
    return replace(entrant, byes=tuple((n, _bye_kind(team, n)) for n in idle)) if idle else entrant


def _bye_kind(team: Team, number: int) -> PlayerOutcome:
    """A bye scores only if the whole team has asked for it."""
    asked = {player.requested_bye(number) for player in team.roster if player.is_entered(number)}
    return (asked.pop() if len(asked) == 1 else None) or PlayerOutcome.ABSENT


def _round(round_: TeamRound, score: Score, other: Points) -> Round:
    """`other` says what a match or a bye is worth in the other score."""
    in_games = score is Score.GAME_POINTS
    games = tuple(
        Game(m.number, m.white.id, m.black.id, m.result, earned=m.game_points if in_games else None)
        for m in round_.matches
    )
    secondary = [(team.id, other.of(kind)) for team, kind in round_.byes]
    for match, game in zip(round_.matches, games, strict=True):
        points = map(other.of, game.result.outcomes) if in_games else match.game_points
        secondary += zip((game.white, game.black), points, strict=True)
    return Round(
        round_.number, games, tuple(Bye(team.id, kind) for team, kind in round_.byes), tuple(secondary)
    )


def _settings(settings: Settings, teams: Sequence[Team], score: Score) -> Settings:
    """In a team event, a setting that names a player stands for that player's team."""
    team_of = {player.id: team.id for team in teams for player in team.roster}
    fixed = (
        replace(board, white=team_of[board.white], black=team_of.get(board.black or ""))
        for board in settings.fixed
        if board.white in team_of
    )
    return replace(
        settings,
        points=team_points(settings, score),
        keep_apart=tuple(_ban(rule, teams, team_of) for rule in settings.keep_apart),
        virtual_points=tuple(replace(v, players=_teams(v.players, team_of)) for v in settings.virtual_points),
        last_of_group_a=_teams(settings.last_of_group_a, team_of),
        fixed=tuple(fixed),
        adjustments=tuple(
            replace(each, player=team_of[each.player])
            for each in settings.adjustments
            if each.player in team_of and score is settings.teams.primary
        ),
        playoffs=tuple(replace(p, players=_teams(p.players, team_of)) for p in settings.playoffs),
    )


def _ban(rule: KeepApart, teams: Sequence[Team], team_of: Mapping[str, str]) -> KeepApart:
    names = set(map(fold, rule.teams))
    named = (team.roster[0].id for team in teams if fold(team.name) in names)
    return replace(rule, players=_teams((*rule.players, *named), team_of), teams=())


def _teams(players: Iterable[str], team_of: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(team_of[player] for player in players if player in team_of))
