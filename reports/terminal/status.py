"""Where an event stands, and what `check` found."""

from collections.abc import Iterator

from swissopt.director.audit.check import Audit
from swissopt.director.audit.status import Progress, Status
from swissopt.models.messages import Level, Message, itemized, joined, lines, msg, plural, sentences
from swissopt.models.outcome_labels import OUTCOMES
from swissopt.models.players import Player
from swissopt.models.progress import describe_game, unfinished_rounds
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import describe_boards, team_sections


def status_text(status: Status) -> Message:
    parts = [status.whole] if status.runs_as_one else status.sections
    return joined(map(_part, parts), "\n\n")


def _part(progress: Progress) -> Message:
    tournament = progress.tournament
    name = (
        msg("Section {section}", section=progress.section) if progress.section else tournament.settings.name
    )
    heading = plural(
        "{name}: {count} player, {rules} rules.",
        "{name}: {count} players, {rules} rules.",
        len(tournament.players),
        name=name or msg("Tournament"),
        rules=tournament.settings.rules,
    )
    if teams := _teams(tournament):
        heading = plural(
            "{name}: {count} team, {rules} rules.",
            "{name}: {count} teams, {rules} rules.",
            len(teams),
            name=name or msg("Tournament"),
            rules=tournament.settings.rules,
        )
    return lines(
        heading, *_paired(tournament, progress), _postponed(tournament), _coming(tournament, progress)
    )


def _teams(tournament: Tournament) -> list[tuple[Team, Player]]:
    """Return each team with its entry, which says when the whole of it is away."""
    return [
        (team, view.by_id[team.id])
        for section in team_sections(tournament)
        for view in [team_section(section).tournament]
        for team in teams_of(section)
    ]


def _postponed(tournament: Tournament) -> Message | None:
    games = [
        msg("round {round}, {game}", round=round_.number, game=describe_game(tournament, game))
        for round_ in tournament.rounds
        for game in round_.postponed_games
    ]
    heading = plural("{count} game is postponed:", "{count} games are postponed:", len(games))
    return itemized(heading, games) if games else None


def audit_text(audit: Audit) -> Message:
    found = [leveled(finding.level, finding.message) for finding in audit.findings]
    again = plural(
        "Solved again and found as published: round {rounds}.",
        "Solved again and found as published: rounds {rounds}.",
        len(audit.reproduced),
        rounds=joined(audit.reproduced),
    )
    total = plural("Found {count} error.", "Found {count} errors.", audit.errors)
    return lines(
        *found, again if audit.reproduced else None, total if audit.errors else msg("Found no errors.")
    )


def leveled(level: Level, message: Message) -> Message:
    if level is Level.ERROR:
        return msg("Error: {text}", text=message)
    return (
        msg("Warning: {text}", text=message) if level is Level.WARNING else msg("Note: {text}", text=message)
    )


def _round(tournament: Tournament, number: int) -> Message:
    if total := tournament.settings.rounds:
        return msg("Round {round} of {total}", round=number, total=total)
    return msg("Round {round}", round=number)


def _paired(tournament: Tournament, progress: Progress) -> Iterator[Message]:
    for round_ in unfinished_rounds(tournament):
        heading = plural(
            "{round} has {count} board without a result:",
            "{round} has {count} boards without a result:",
            len(round_.open_games),
            round=_round(tournament, round_.number),
        )
        boards = describe_boards(tournament, round_.number, round_.open_games)
        yield itemized(heading, [label for _, label in boards])
    latest = _round(tournament, len(tournament.rounds))
    if not tournament.rounds:
        yield msg("No round has been paired yet.")
    elif not tournament.rounds[-1].games:
        yield msg("{round} has no games.", round=latest)
    elif not (tournament.rounds[-1].open_games or tournament.rounds[-1].postponed_games):
        over = msg("The section has ended.") if progress.section else msg("The tournament is over.")
        yield sentences(msg("{round} has all its results.", round=latest), over if progress.is_over else None)
    for number, game in progress.undecided:
        yield msg(
            "Nobody advances yet from round {round}, {game}.",
            round=number,
            game=describe_game(tournament, game),
        )


def _coming(tournament: Tournament, progress: Progress) -> Message | None:
    if progress.to_pair is None:
        return None
    number = len(tournament.rounds) + 1
    if teams := _teams(tournament):
        return _coming_teams(_round(tournament, number), number, teams, set(progress.to_pair))
    heading = plural(
        "{round} has {count} player to pair.",
        "{round} has {count} players to pair.",
        len(progress.to_pair),
        round=_round(tournament, number),
    )
    return itemized(heading, [_away(player, number) for player in tournament.players])


def _coming_teams(title: Message, number: int, teams: list[tuple[Team, Player]], field: set[str]) -> Message:
    heading = plural(
        "{round} has {count} team to pair.",
        "{round} has {count} teams to pair.",
        sum(any(player.id in field for player in team.roster) for team, _ in teams),
        round=title,
    )
    away: list[Message | None] = []
    for team, entry in teams:
        whole = _team_away(entry, number)
        away += [whole] if whole else [_away(player, number) for player in team.roster]
    return itemized(heading, away)


def _team_away(entry: Player, number: int) -> Message | None:
    """A team's number is left out, since it would be taken for a player's id."""
    if entry.first_round > number:
        return msg("Team {team}: starts in round {round}", team=entry.name, round=entry.first_round)
    if not entry.is_entered(number):
        return msg("Team {team}: withdrawn", team=entry.name)
    if kind := entry.requested_bye(number):
        return msg("Team {team}: {bye}", team=entry.name, bye=OUTCOMES[kind])
    return None


def _away(player: Player, number: int) -> Message | None:
    if player.last_round is not None and player.last_round < number:
        return msg("{name} (id {id}): withdrawn", name=player.name, id=player.id)
    if player.first_round > number:
        return msg(
            "{name} (id {id}): starts in round {round}",
            name=player.name,
            id=player.id,
            round=player.first_round,
        )
    if kind := player.requested_bye(number):
        return msg("{name} (id {id}): {bye}", name=player.name, id=player.id, bye=OUTCOMES[kind])
    return None
