"""Pair the next round of a tournament."""

from contextlib import nullcontext
from dataclasses import replace

from swissopt.director.defaults import Noted, open_length_note, with_drawn_color
from swissopt.director.progress import require_pairable
from swissopt.director.solving import checked_pairing, round_of
from swissopt.formats.folder import Folder
from swissopt.models.entries import players_to_pair
from swissopt.models.errors import InputError
from swissopt.models.rounds import Round
from swissopt.models.tournament import Tournament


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
    number = len(tournament.rounds) + 1
    field = players_to_pair(tournament)
    if len(field) < 2:
        left = f"only {tournament.by_id[field[0]].name} is" if field else "nobody is"
        raise InputError(
            f"Round {number} needs at least two players, and {left} left to pair. Add players to "
            "players.csv, or check its columns `first_round`, `last_round` and `byes`."
        )
    return round_of(tournament, checked_pairing(tournament, field))
