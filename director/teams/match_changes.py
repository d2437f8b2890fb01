"""Change the rows of a paired match, and keep the round's record and the trail in step with them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from swissopt.director.audit.corrections import Ledger
from swissopt.director.teams.paired import TeamInMatch
from swissopt.formats.folder.records import Record, Records, record_text
from swissopt.formats.folder.trail import BY_HAND, NAME
from swissopt.formats.store import State
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, itemized, joined, msg, sentences, warning
from swissopt.models.outcome_labels import result_label
from swissopt.models.players import fold
from swissopt.models.progress import describe_game, people_in
from swissopt.models.rounds import Bye, Color, Game, Round, Seat
from swissopt.models.sections import Section, sections_of
from swissopt.models.teams.rosters import Team, team_name
from swissopt.models.tournament import Tournament
from swissopt.systems.event.length import is_fully_paired


def _listed(tournament: Tournament, games: Iterable[Game]) -> list[Message]:
    return [joined([describe_game(tournament, game), result_label(game.result)], ": ") for game in games]


def require_no_loss(tournament: Tournament, found: TeamInMatch, dropped: Sequence[Game]) -> None:
    if not dropped:
        return
    heading = msg("That would drop results that are already entered, so nothing was changed:")
    remedy = msg("To drop them, add {force}.", force=Argument("force", True))
    if found.round == len(found.section.rounds) and is_between_rounds(found.section):
        # Word of the next round comes early, and force would then cost the round that is over.
        early = msg(
            "They are of round {round}, and not of round {coming}.",
            round=found.round,
            coming=found.round + 1,
        )
        remedy = sentences(early, remedy)
    raise InputError(itemized(heading, _listed(tournament, dropped), remedy))


def is_between_rounds(section: Section) -> bool:
    return bool(section.rounds) and not section.rounds[-1].open_games and not is_fully_paired(section)


def trail_note(before: State, after: State) -> tuple[Message, ...]:
    """Say so if a change has entered the trail of corrections."""
    if after.archive.get(NAME) == before.archive.get(NAME):
        return ()
    return (msg("The change is entered in {file}.", file=after.places.document(NAME)),)


def dropped_results(tournament: Tournament, dropped: Sequence[Game]) -> tuple[Message, ...]:
    """Return a warning that lists these games, if there are any."""
    return (
        (itemized(warning("These results were dropped:"), _listed(tournament, dropped)),) if dropped else ()
    )


def with_boards(state: State, found: TeamInMatch, boards: Collection[int], rows: Round, how: str) -> State:
    """Return the state with `rows` on these boards of a match, counted within it."""
    seats = {Seat(found.match.number, board) for board in boards}
    teams = {player.id for team in (found.match.white, found.match.black) for player in team.roster}
    # A hand edit of this match is confirmed or overwritten here, and is part of its story.
    state = _entered(state, found.round, teams, BY_HAND)
    rounds = list(state.tournament.rounds)
    rounds[found.round - 1] = _replaced(rounds[found.round - 1], found.section.ids, seats, rows)
    state = state.with_tournament(replace(state.tournament, rounds=tuple(rounds)))
    shared = Records(state.archive)
    for records in (shared.of(found.section.name), shared):
        if record := records.get(found.round):
            updated = _updated(record, found, seats, rows)
            state = state.with_documents({records.name(found.round): record_text(updated)})
            break
    # What a later round was paired on stays as it was, so there the change is a correction.
    return _entered(state, found.round, teams, how)


def with_match(state: State, teams: Iterable[Team], rows: Round, how: str) -> State:
    """Add a match to a paired round. It was not published, so it enters the trail."""
    players = {player.id for team in teams for player in team.roster}
    state = _entered(state, rows.number, players, BY_HAND)
    rounds = list(state.tournament.rounds)
    rounds[rows.number - 1] = _replaced(rounds[rows.number - 1], (), (), rows)
    state = state.with_tournament(replace(state.tournament, rounds=tuple(rounds)))
    return _entered(state, rows.number, players, how)


def boards_in_use(tournament: Tournament, section: Section, number: int) -> set[int]:
    """Return the boards of a round, and those on which the other sections are playing."""
    games = [*tournament.rounds[number - 1].games]
    for other in sections_of(tournament):
        if other.rounds and other.name != section.name:
            games += other.rounds[-1].games
    return {game.board for game in games}


def _entered(state: State, number: int, players: Collection[str], how: str) -> State:
    ledger = Ledger(state)
    ledger.enter([edit for edit in ledger.hand_edits if edit.round == number and edit.white in players], how)
    return state.with_documents(ledger.trail.filing())


def _replaced(round_: Round, ids: Collection[str], seats: Collection[Seat], rows: Round) -> Round:
    """Whoever takes a board also gives up a row for a bye."""
    seated = set(people_in(rows))

    def stays(row: Game | Bye, player: str) -> bool:
        return not (player in ids and row.seat in seats) and player not in seated

    games = [game for game in round_.games if stays(game, game.white) and game.black not in seated]
    byes = [bye for bye in round_.byes if stays(bye, bye.player)]
    return Round(
        round_.number, tuple(sorted([*games, *rows.games], key=lambda g: g.board)), (*byes, *rows.byes)
    )


def _updated(record: Record, found: TeamInMatch, seats: Collection[Seat], rows: Round) -> Record:
    """Return the record with the new rows, unless a hand edit has since changed who meets whom."""
    teams, mates = (found.match.white, found.match.black), _published_pair(record, found)
    if mates is None:
        return record
    players, seated = {player.id: player for player in record.players}, set(people_in(rows))
    settings = found.section.settings.teams
    for team, mate in zip(teams, mates, strict=True):
        name = team_name(players[mate], settings)
        for player in (player for player in team.roster if player.id in seated):
            if player.id not in players or fold(team_name(players[player.id], settings)) != fold(name):
                # Somebody who joined after the pairing enters the record, without their private columns.
                players[player.id] = replace(
                    player, birth_date="", other=((settings.column, name),), first_round=found.round + 1
                )
    published = _replaced(record.published, found.section.ids, seats, rows)
    return replace(record, published=published, players=tuple(players.values()))


def _published_pair(record: Record, found: TeamInMatch) -> tuple[str, str] | None:
    """Return a player of the White team and one of the Black, if the match was published as it now is."""
    match, settings = found.match, found.section.settings.teams
    white, black = ({player.id for player in team.roster} for team in (match.white, match.black))
    for game in record.published.games:
        if game.seat and game.seat.match == match.number:
            is_straight = settings.color_on(game.seat.board) is Color.WHITE
            one, other = (game.white, game.black) if is_straight else (game.black, game.white)
            if one in white and other in black:
                return one, other
    return None
