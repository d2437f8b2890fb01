"""Pair the next round of a tournament."""

from contextlib import nullcontext
from dataclasses import replace

from swissopt.director.defaults import Noted, open_length_note, with_drawn_color
from swissopt.director.progress import require_pairable
from swissopt.formats.folder import Folder
from swissopt.models.errors import InputError, InvalidPairingError
from swissopt.models.rounds import Bye, Game, Round
from swissopt.models.tournament import Tournament
from swissopt.solver.rules import rule_set


def pair_next_round(folder: Folder, dry_run: bool = False) -> Noted:
    """Return the tournament with one more round, which is saved unless this is a dry run."""
    with nullcontext() if dry_run else folder.lock():
        tournament = folder.load()
        require_pairable(tournament)
        notes = []
        if not folder.settings_path.exists():
            notes.append(
                f"There was no {folder.settings_path.name}, so swissopt assumed {tournament.settings.rules} "
                "rules, with 1 point for a win or a bye and ½ for a draw."
                + ("" if dry_run else " It has written that file, for you to edit.")
            )
        if tournament.settings.rounds is None and (notes or not tournament.rounds):
            notes.append(open_length_note(tournament))
        if tournament.settings.first_color is None:
            tournament, lot = with_drawn_color(tournament)
            notes.append(f"{lot} The lot is provisional: a dry run does not save it." if dry_run else lot)
        tournament = replace(tournament, rounds=(*tournament.rounds, next_round(tournament)))
        if not dry_run:
            folder.save(tournament)
    return Noted(tournament, notes)


def next_round(tournament: Tournament) -> Round:
    """Solve and validate the next round, without touching any file."""
    # Imported late, so that a refusal does not wait for pandas and the solver.
    from swissopt.models.state import players_to_pair, position_of
    from swissopt.solver.pairing import pair_position
    from swissopt.solver.validator import validate_round

    number = len(tournament.rounds) + 1
    rules = rule_set(tournament.settings.rules)
    field = players_to_pair(tournament)
    if len(field) < 2:
        left = f"only {tournament.by_id[field[0]].name} is" if field else "nobody is"
        raise InputError(
            f"Round {number} needs at least two players, and {left} left to pair. Add players to "
            "players.csv, or check its columns `first_round`, `last_round` and `byes`."
        )
    pairing = pair_position(position_of(tournament, field), rules)
    games = tuple(Game(board, white, black) for board, (white, black) in enumerate(pairing.boards, start=1))
    allocated = () if pairing.bye is None else (Bye(pairing.bye),)
    round_ = Round(number, games, allocated + _requested_byes(tournament, number))
    if faults := validate_round(tournament, round_, rules.name, field):
        heading = f"Round {number} failed its check and was not saved. This is a fault in swissopt:"
        raise InvalidPairingError("\n  ".join([heading, *faults]))
    return round_


def _requested_byes(tournament: Tournament, number: int) -> tuple[Bye, ...]:
    return tuple(
        Bye(player.id, kind)
        for player in tournament.seeding
        if player.is_entered(number) and (kind := player.requested_bye(number)) is not None
    )
