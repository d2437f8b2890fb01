"""Write a tournament as a TRF, for a rating report or for another engine."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Literal

from swissopt.formats.trf.adjustments import adjustment_records
from swissopt.formats.trf.comments import comment_records
from swissopt.formats.trf.dates import trf_date
from swissopt.formats.trf.header_out import header_records, spelled, system_code
from swissopt.formats.trf.rules_out import acceleration_records, ban_records, point_records, signed_decimal
from swissopt.formats.trf.source import quoted
from swissopt.formats.trf.teams.writer import TeamRecords, own_results
from swissopt.models.entries import players_to_pair
from swissopt.models.errors import InputError, LimitError
from swissopt.models.limits import MAX_PLAYERS
from swissopt.models.messages import Message, Warn, joined, msg, warning
from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome, Result
from swissopt.models.teams.settings import Score
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

_CODES = {
    PlayerOutcome.WIN: "1",
    PlayerOutcome.DRAW: "=",
    PlayerOutcome.LOSS: "0",
    PlayerOutcome.FORFEIT_WIN: "+",
    PlayerOutcome.FORFEIT_LOSS: "-",
    PlayerOutcome.BYE: "U",
    PlayerOutcome.FULL_BYE: "F",
    PlayerOutcome.HALF_BYE: "H",
    PlayerOutcome.ABSENT: "Z",
    PlayerOutcome.PENDING: " ",
}
_UNRATED_CODES = _CODES | {PlayerOutcome.WIN: "W", PlayerOutcome.DRAW: "D", PlayerOutcome.LOSS: "L"}
_UNKNOWN_CODES = {PlayerOutcome.DRAW: "?"}  # unless 162 says otherwise, that is worth a draw
_NAME_WIDTH = 33

Cell = tuple[str, PlayerOutcome]  # a round's eight columns, and what they earn
Ranks = Mapping[str, int] | None


def format_trf(
    tournament: Tournament,
    edition: Literal["2026", "16"] = "2026",
    warn: Warn = lambda message: None,
    *,
    ranks: Ranks = None,
    keep_unicode: bool = False,
) -> str:
    """Return the text of a TRF, with CRLF line ends. Starting ranks are the pairing numbers.

    `ranks` gives the places in the standings by player id, or team id; without it they go by points.
    Text is spelled in ASCII unless `keep_unicode` is set. `warn` hears of what the file cannot hold.
    """
    if edition not in ("2026", "16"):
        raise InputError(
            msg('There is no TRF edition {edition}. Choose "2026" or "16".', edition=quoted(str(edition)))
        )
    if len(tournament.players) > MAX_PLAYERS:
        raise LimitError(
            msg(
                "A TRF numbers at most {limit:,} players, not {players:,}.",
                limit=MAX_PLAYERS,
                players=len(tournament.players),
            )
        )
    if not tournament.players:
        raise InputError(msg("A TRF needs at least one player. Enter the players first."))
    old = edition == "16"
    number = {player.id: rank for rank, player in enumerate(tournament.seeding, start=1)}
    _warn_of_gaps(tournament, warn)
    records = _team_event if has_teams(tournament.settings) else _individual_event
    return "".join(f"{line}\r\n" for line in records(tournament, number, ranks, old, keep_unicode, warn))


def _individual_event(
    tournament: Tournament, number: Mapping[str, int], ranks: Ranks, old: bool, keep_unicode: bool, warn: Warn
) -> list[str]:
    return [
        *header_records(tournament, old, keep_unicode),
        *comment_records(tournament, number),
        *point_records(tournament.settings.points, old, warn),
        *_player_records(tournament, number, ranks, _left_out(tournament), keep_unicode, warn),
        *adjustment_records(tournament, number),
        *_later_byes(tournament, old, warn),
        *acceleration_records(tournament, number, old, warn),
        *ban_records(tournament, number, old, warn),
    ]


def _team_event(
    tournament: Tournament, number: Mapping[str, int], ranks: Ranks, old: bool, keep_unicode: bool, warn: Warn
) -> list[str]:
    """TRF-16 has no record for teams but their rosters, so the editions differ only in those."""
    teams, players = TeamRecords(tournament, number), own_results(tournament)
    team_number = {team.id: int(team.id) for team in teams.teams}
    in_match_points = teams.settings.primary is Score.MATCH_POINTS
    return [
        *header_records(tournament, False, keep_unicode, len(team_number)),
        *comment_records(tournament, number),
        *point_records(players.settings.points, False, warn),
        *teams.header(),
        *_player_records(players, number, None, {}, keep_unicode, warn),
        *teams.rosters(old, ranks, keep_unicode, warn),
        *teams.byes(),
        *teams.matches(),
        *teams.adjustments(),
        *acceleration_records(teams.entrants, team_number, False, warn, in_match_points),
        *ban_records(teams.entrants, team_number, False, warn),
    ]


def _warn_of_gaps(tournament: Tournament, warn: Warn) -> None:
    settings, rounds = tournament.settings, tournament.rounds
    system = system_of(settings)
    if settings.rounds is None:
        warn(warning("The number of rounds is not set. Other engines need it to pair from this file."))
    if settings.first_color is None and not rounds and Feature.SCHEDULE not in system.supports:
        warn(warning("The first color is not drawn. Other engines need it to pair round 1 from this file."))
    if rounds and rounds[-1].open_games:
        warn(
            warning(
                "Round {round} has games without a result. Other programs may refuse or misread them.",
                round=len(rounds),
            )
        )
    if waiting := list(_postponed(tournament)):
        provisional = msg(
            'This report is provisional. It gives "?" and the points of a draw for each of these postponed '
            "games, so export it again when they are over: {games}.",
            games=joined(waiting),
        )
        warn(provisional.as_warning())
    if has_teams(settings) and settings.variant:
        warn(
            warning(
                "The file names {base}, and not the rules {rules}.",
                base=system.name,
                rules=quoted(settings.rules),
            )
        )
    if not system_code(settings):
        warn(
            warning(
                "The file does not name the rules {rules}. A reader will assume FIDE Dutch.",
                rules=quoted(settings.rules),
            )
        )


def _postponed(tournament: Tournament) -> Iterator[Message]:
    for round_ in tournament.rounds:
        for game in round_.postponed_games:
            white, black = (tournament.by_id[player].name for player in (game.white, game.black))
            yield msg("{white} - {black} (round {round})", white=white, black=black, round=round_.number)


def _bye_cell(kind: PlayerOutcome) -> Cell:
    return f"0000 - {_CODES[kind]}", kind


def _cells(tournament: Tournament, number: Mapping[str, int]) -> dict[str, list[Cell]]:
    cells = {player_id: [_bye_cell(PlayerOutcome.ABSENT)] * len(tournament.rounds) for player_id in number}
    for column, round_ in enumerate(tournament.rounds):
        for game in round_.games:
            codes = _CODES if game.rated else _UNRATED_CODES
            white, black = game.result.outcomes
            if game.result is Result.POSTPONED:
                codes, white, black = _UNKNOWN_CODES, PlayerOutcome.DRAW, PlayerOutcome.DRAW
            cells[game.white][column] = f"{number[game.black]:4} w {codes[white]}", white
            cells[game.black][column] = f"{number[game.white]:4} b {codes[black]}", black
        for bye in round_.byes:
            cells[bye.player][column] = _bye_cell(bye.kind)
    return cells


def _left_out(tournament: Tournament) -> dict[str, PlayerOutcome]:
    """Return those who sit out the round to pair, if there is one, and what they get for it."""
    coming = len(tournament.rounds) + 1
    if coming > (tournament.settings.rounds or coming):
        return {}
    field = set(players_to_pair(tournament))
    return {
        player.id: (player.requested_bye(coming) if player.is_entered(coming) else None)
        or PlayerOutcome.ABSENT
        for player in tournament.seeding
        if player.id not in field
    }


def _later_byes(tournament: Tournament, old: bool, warn: Warn) -> Iterator[str]:
    """Byes beyond the round to pair. In a player's line they would make engines skip a round."""
    coming, final = len(tournament.rounds) + 1, tournament.settings.rounds
    ahead = defaultdict(list)
    for rank, player in enumerate(tournament.seeding, start=1):
        for number, kind in player.byes:
            if coming < number <= (final or number) and player.is_entered(number):
                ahead[number, _CODES[kind]].append(rank)
    if not old:
        for (number, code), ranks in sorted(ahead.items()):
            yield f"240 {code} {number:3} " + " ".join(f"{rank:4}" for rank in ranks)
    elif ahead:
        warn(
            warning(
                "TRF-16 cannot hold byes requested for rounds after round {round}, so they are left out.",
                round=coming,
            )
        )


def _player_records(
    tournament: Tournament,
    number: Mapping[str, int],
    ranks: Ranks,
    left_out: Mapping[str, PlayerOutcome],
    keep_unicode: bool,
    warn: Warn,
) -> Iterator[str]:
    points = tournament.settings.points
    cells = _cells(tournament, number)
    scores = {
        player_id: sum((n * points.of(k) for k, n in Counter(k for _, k in row).items()), Fraction(0))
        for player_id, row in cells.items()
    }
    for each in tournament.settings.adjustments:
        if each.player in scores and each.round <= len(tournament.rounds):
            scores[each.player] += each.points
    places: dict[Fraction, int] = {}
    for place, score in enumerate(sorted(scores.values(), reverse=True), start=1):
        places.setdefault(score, place)
    for player in tournament.seeding:
        row, score = cells[player.id], scores[player.id]
        rank = places[score] if ranks is None else ranks.get(player.id, "")
        if player.id in left_out:
            # gacrux insists on finding the bye in the points column.
            row.append(_bye_cell(left_out[player.id]))
            score += points.of(left_out[player.id])
        total = signed_decimal(score, msg("the score of {name}", name=quoted(player.name)))
        rounds = "".join(f"  {text}" for text, _ in row)
        yield f"001 {number[player.id]:4} {_identity(player, keep_unicode, warn)} {total} {rank:>4}{rounds}"


def _identity(player: Player, keep_unicode: bool, warn: Warn) -> str:
    """Return columns 10-79."""

    def fitted(text: str, pattern: str, what: Message) -> str:
        if not text or re.fullmatch(pattern, text, re.ASCII):
            return text
        warn(
            warning(
                "{name} has {text} ({field}), which does not fit a TRF and is left out.",
                name=quoted(player.name),
                text=quoted(text),
                field=what,
            )
        )
        return ""

    name = spelled(player.name, keep_unicode)
    if len(name) > _NAME_WIDTH or name.count("?") > player.name.count("?"):
        name = name[:_NAME_WIDTH]
        warn(
            warning(
                "The name {name} does not fit a TRF and is written as {written}.",
                name=quoted(player.name),
                written=quoted(name),
            )
        )
    sex = fitted(
        {"f": "w", "female": "w", "male": "m"}.get(player.sex.lower(), player.sex.lower()), "[mw]", msg("sex")
    )
    title = fitted(player.title.upper(), r"\w{1,3}", msg("title"))
    rating = fitted(str(player.rating or ""), r"\d{1,4}", msg("rating"))
    federation = fitted(player.federation.upper(), r"\w{1,3}", msg("federation"))
    fide_id = fitted(player.fide_id, r"\d{1,11}", msg("FIDE id"))
    born = trf_date(player.birth_date) if player.birth_date else ""
    if born is None:
        born = ""
        warn(
            warning(
                "The birth date of {name}, {text}, is unclear and is left out. "
                "Write it year first, such as 2001-03-25.",
                name=quoted(player.name),
                text=quoted(player.birth_date),
            )
        )
    return f"{sex:1}{title:>3} {name:{_NAME_WIDTH}} {rating:>4} {federation:3} {fide_id:>11} {born:10}"
