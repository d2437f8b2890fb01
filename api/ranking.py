"""Who stands where: the standings and their working."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from swissopt.api.columns import filled_column
from swissopt.director.preparation.promises import changes_since_round_one
from swissopt.director.progress import is_over
from swissopt.director.teams.entrants import find_entrant
from swissopt.director.teams.lookup import sections_with_teams
from swissopt.formats.store import Outcome, Store
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, Voice, action, all_of, msg, plural
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.reports.rating_changes import doubts
from swissopt.reports.working import Tie, tie_of
from swissopt.scoring.sections import find_section
from swissopt.scoring.standings import Standings, after_round
from swissopt.systems.event.length import with_known_length
from swissopt.systems.event.matches import has_teams
from swissopt.systems.event.oversights import short_sections
from swissopt.systems.event.ranking import standings_of


class Ranking(NamedTuple):
    tournament: Tournament  # as far as the round that is ranked
    standings: Standings
    provisional: tuple[Message, ...]  # a warning for each of those rounds that lacks a result
    is_over: bool  # the whole tournament, whichever round is ranked


def standings(
    store: Store,
    tiebreaks: Sequence[str] | None = None,
    *,
    section: str | None = None,
    round: int | None = None,
    min_rating: int | None = None,
    max_rating: int | None = None,
    by: str | None = None,
    top: int | None = None,
    rating_changes: bool = False,
    boards: bool = False,
) -> Outcome[Ranking]:
    """Rank the players or teams after a round, by default the latest. `boards` insists on teams."""
    state = store.read()
    tournament = with_known_length(state.tournament)
    if boards:
        sections_with_teams(tournament, section)
    found = standings_of(
        tournament,
        tiebreaks,
        section,
        round=round,
        min_rating=min_rating,
        max_rating=max_rating,
        by=None if by is None else filled_column(tournament.players, by),
        top=top,
    )
    if rating_changes and found.has_teams:
        raise InputError(
            msg(
                "Teams have no rating changes. `{remedy}` shows those of their players.",
                remedy=action("rating_changes"),
            )
        )
    if rating_changes:
        found = found.with_estimates()
    provisional = tuple(_provisional(found))
    messages = (
        *changes_since_round_one(state),
        *short_sections(tournament),
        *found.notices,
        *doubts(found.estimates.values()),
    )
    return Outcome(
        state, Ranking(after_round(tournament, round), found, provisional, is_over(tournament)), messages
    )


def ranks_teams(store: Store, section: str | None = None) -> bool:
    """Whether teams play matches in that section, or in any."""
    tournament = store.read().tournament
    asked = sections_of(tournament) if section is None else [find_section(tournament, section)]
    return any(has_teams(each.settings) for each in asked)


def _provisional(found: Standings) -> Iterator[Message]:
    """Count the games that are missing, round by round over all the sections shown."""
    sections = [part.teams.players if part.teams else part.section for part in found.sections]
    rounds = [section.part_of(round_) for section in sections for round_ in section.rounds]
    in_play = Counter(round_.number for round_ in rounds for _ in round_.open_games)
    postponed = Counter(round_.number for round_ in rounds for _ in round_.postponed_games)
    for number, count in sorted(in_play.items()):
        yield plural(
            "Round {round} has {count} board without a result, so these standings are provisional.",
            "Round {round} has {count} boards without a result, so these standings are provisional.",
            count,
            round=number,
        ).as_warning()
    for number, count in sorted(postponed.items()):
        yield plural(
            "Round {round} has {count} postponed game, so these standings are provisional.",
            "Round {round} has {count} postponed games, so these standings are provisional.",
            count,
            round=number,
        ).as_warning()


def tiebreak_working(ranking: Ranking, who: str) -> Tie:
    """Work out one player's or team's tiebreaks in these standings, round by round."""
    parts = ranking.standings.sections
    section = parts[0].section.name if len(parts) == 1 and parts[0].teams else ""
    entrant = find_entrant(ranking.tournament, who, section or None)
    player, own = entrant.ranked, [part for part in parts if part.section.name == entrant.section.name]
    if not own or player.id not in own[0].table["id"].tolist():
        if ranking.standings.selection.top is not None:
            raise InputError(
                msg(
                    "{name} (id {id}) is not listed. Leave out {argument}.",
                    name=player.name,
                    id=player.id,
                    argument=Argument("top"),
                )
            )
        raise InputError(
            msg(
                "{name} (id {id}) is not in that section or rating class. Leave out {arguments}.",
                name=player.name,
                id=player.id,
                arguments=all_of(map(Argument, ("section", "min_rating", "max_rating"))),
            )
        )
    return tie_of(ranking.standings, own[0].section.tournament.by_id[player.id])


def export_standings(ranking: Ranking, path: Path, voice: Voice, *, boards: bool = False) -> None:
    """Save these standings, or with `boards` the players' results by board, as a .csv or .xlsx file."""
    from swissopt.reports.exports import tables

    if boards:
        tables.export_boards(ranking.standings, path)
    else:
        tables.export_standings(ranking.tournament, ranking.standings, path, voice)
