"""Keep a copy of a round that is taken back or repaired, so that nothing that was published is lost."""

from itertools import count
from pathlib import Path

from swissopt.formats.folder.records import record_name
from swissopt.formats.roster import Roster
from swissopt.formats.sheets.round_file import RoundFile
from swissopt.formats.store import State
from swissopt.systems.event.matches import teams_by_player


def copy_of_round(state: State, number: int, section: str | None = None) -> dict[str, bytes]:
    """Return the documents that keep a round, and then its record, under an unused name in `unpaired/`."""
    copies, place = {}, state.places.round(number)
    if isinstance(place, Path) and number in state.round_files:
        copies[place.suffix] = state.round_files[number]
    elif number <= len(state.tournament.rounds):
        roster, teams = Roster(state.tournament.players), teams_by_player(state.tournament)
        copies[".csv"] = RoundFile.blank(f"{number:02}.csv", bool(teams)).render(
            state.tournament.rounds[number - 1], roster, teams
        )
    if record := state.archive.get(record_name(number, section)) or state.archive.get(record_name(number)):
        copies[".known.json"] = record
    taken = {name.partition(".")[0] for name in state.archive}
    stem = next(stem for n in count(1) if (stem := f"unpaired/{number:02}-{n}") not in taken)
    return {stem + suffix: data for suffix, data in copies.items()}
