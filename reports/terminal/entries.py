"""The line that confirms a new tournament, or a change to who plays in it."""

from pathlib import Path
from typing import TYPE_CHECKING

from swissopt.models.messages import Message, all_of, joined, msg, plural
from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section
from swissopt.models.settings import Points, Settings
from swissopt.models.teams.entrants import team_points
from swissopt.models.teams.rosters import teams_of
from swissopt.models.teams.settings import Score
from swissopt.models.tournament import Tournament
from swissopt.reports.text import decimals
from swissopt.systems.event.matches import has_teams, team_sections

if TYPE_CHECKING:
    from swissopt.director.entries.byes import ByeChange

BYE_NAMES = {
    PlayerOutcome.HALF_BYE: msg("a half-point bye"),
    PlayerOutcome.FULL_BYE: msg("a full-point bye"),
    PlayerOutcome.ABSENT: msg("a zero-point bye"),
    PlayerOutcome.BYE: msg("the allocated bye"),
}


def started(tournament: Tournament, folder: Path) -> Message:
    return _made(tournament, folder, None)


def imported(tournament: Tournament, folder: Path) -> Message:
    paired = plural("{count} round paired", "{count} rounds paired", len(tournament.rounds))
    return _made(tournament, folder, paired)


def entered(player: Player) -> Message:
    facts = [
        msg("id {id}", id=player.id),
        msg("rated {rating}", rating=player.rating) if player.rating else msg("unrated"),
        msg("section {section}", section=player.section) if player.section else None,
        msg("table {table}", table=player.table) if player.table else None,
        msg("house player") if player.house else None,
    ]
    return msg(
        "Added {name} ({facts}), from round {round}.",
        name=player.name,
        facts=joined(facts),
        round=player.first_round,
    )


def _worth(settings: Settings, kind: PlayerOutcome) -> Message | str:
    if not has_teams(settings):
        return decimals([settings.points.of(kind)])[0]
    matches, games = (decimals([team_points(settings, score).of(kind)])[0] for score in Score)
    return msg("{matches} in match points and {games} in game points", matches=matches, games=games)


def missed_rounds(byes: dict[int, PlayerOutcome], section: Section) -> Message:
    """Return what a late entry gets for the rounds that they miss, which is the same in each."""
    (kind,) = set(byes.values())
    return plural(
        "Round {rounds}: {bye}, worth {points}.",
        "Rounds {rounds}: {bye} in each, worth {points}.",
        len(byes),
        rounds=all_of(byes),
        bye=BYE_NAMES[kind],
        points=_worth(section.settings, kind),
    )


def moved(player: Player) -> Message:
    return msg(
        "{name} (id {id}) is now in section {section}.",
        name=player.name,
        id=player.id,
        section=player.section,
    )


def table_set(player: Player) -> Message:
    if player.table is None:
        return msg("{name} (id {id}) has no fixed table.", name=player.name, id=player.id)
    return msg("{name} (id {id}) plays at table {table}.", name=player.name, id=player.id, table=player.table)


def withdrawn(player: Player) -> Message:
    if not player.last_round:
        return msg(
            "{name} (id {id}) withdraws before round 1, and stays in the standings.",
            name=player.name,
            id=player.id,
        )
    return msg(
        "{name} (id {id}) withdraws after round {round}, and stays in the standings.",
        name=player.name,
        id=player.id,
        round=player.last_round,
    )


def returned(player: Player) -> Message:
    return msg("{name} (id {id}) is back in the tournament.", name=player.name, id=player.id)


def bye_changed(change: "ByeChange", points: Points) -> Message:
    values: dict[str, object] = {"round": change.round, "name": change.player.name, "id": change.player.id}
    if change.before is not None:
        values["before"] = BYE_NAMES[change.before]
    if change.now is None:
        return msg("Round {round}: {name} (id {id}) no longer has {before}.", **values)
    values.update(bye=BYE_NAMES[change.now], points=decimals([points.of(change.now)])[0])
    if change.before in (None, change.now):
        return msg("Round {round}: {name} (id {id}) has {bye}, worth {points}.", **values)
    return msg("Round {round}: {name} (id {id}) has {bye}, worth {points}, in place of {before}.", **values)


def _made(tournament: Tournament, folder: Path, paired: Message | None) -> Message:
    players = plural("{count} player", "{count} players", len(tournament.players))
    count = sum(len(teams_of(section)) for section in team_sections(tournament))
    teams = plural("{count} team", "{count} teams", count) if count else None
    rules = msg("{rules} rules", rules=tournament.settings.rules)
    return msg("Made {folder}: {facts}.", folder=folder, facts=joined([teams, players, paired, rules]))
