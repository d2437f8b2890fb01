"""Compare the team systems with gacrux, which must be installed, on rounds of fresh events.

Each event is paired here and exported. gacrux must read the same matches from that file, and pair each round
as it stands there, with its colors and its bye. Where we find no legal round, gacrux must find none.
"""

import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click
from gacrux.pairingchecker import pairingchecker
from team_fields import played, untidy_round_robin, untidy_swiss

from swissopt.formats.trf import format_trf
from swissopt.models.errors import NoLegalPairingError
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import sections_of
from swissopt.models.teams.entrants import team_section
from swissopt.models.tournament import Tournament

Pairs = set[tuple[int, int]]  # White's and Black's pairing numbers, with 0 for the bye's opponent


def fresh_event(seed: int, round_robin: bool) -> Tournament:
    """Return an event as far as it can be paired."""
    dice = random.Random(seed)
    events = [untidy_round_robin(dice) if round_robin else untidy_swiss(dice)]
    with suppress(NoLegalPairingError):
        events.extend(played(events[0], dice, forfeits=0.06))
    return events[-1]


def teams_in(event: Tournament) -> Tournament:
    return team_section(sections_of(event)[0]).tournament


def our_rounds(teams: Tournament) -> Iterator[Pairs]:
    for round_ in teams.rounds:
        byes = {(int(bye.player), 0) for bye in round_.byes if bye.kind is PlayerOutcome.BYE}
        yield {(int(match.white), int(match.black)) for match in round_.games} | byes


def gacrux(trf: Path, mode: str) -> dict[str, Any]:
    checker = pairingchecker()
    with patch.object(sys, "argv", ["gacrux", "-i", str(trf), "-o", f"{trf}.out", mode, "-d", "T"]):
        checker.common_main()
    return checker.chessfile.result


def as_fide_tables(rounds: list[Pairs], swapped: int = 0) -> list[Pairs]:
    """gacrux lists a free round as a bye. For teams it also leaves out FIDE's swap of two rounds.

    `swapped` is the later of those, which ends the first cycle of a double round robin.
    """
    rounds = [{pair for pair in pairs if all(pair)} for pairs in rounds]
    if swapped:
        rounds[swapped - 2], rounds[swapped - 1] = rounds[swapped - 1], rounds[swapped - 2]
    return rounds


def without_idle_end(event: Tournament) -> Tournament:
    """gacrux checks no round after the last that has a played game."""
    rounds = list(event.rounds)
    while rounds and not any(game.result.outcomes[0].played for game in rounds[-1].games):
        rounds.pop()
    return replace(event, rounds=tuple(rounds))


def verdicts(event: Tournament, trf: Path) -> Iterator[str]:
    """Yield what differs in each round, and in a dead end after them. An empty text is agreement."""
    trf.write_text(format_trf(event), newline="")
    rules, checked = event.settings.rules, gacrux(trf, "-c")["roundpairing"] if event.rounds else []
    read, paired = ([set(round_[key]) for round_ in checked] for key in ("current", "pairs"))
    if rules != "fide-team":
        swapped = len(event.rounds) // 2 if rules == "team-double-round-robin" else 0
        read, paired = as_fide_tables(read), as_fide_tables(paired, swapped)
    for ours, found, theirs in zip(our_rounds(teams_in(without_idle_end(event))), read, paired, strict=True):
        if found != ours:
            yield f"we wrote {ours - found}, and gacrux reads {found - ours}"
        else:
            yield f"ours {ours - theirs}, gacrux {theirs - ours}" if ours != theirs else ""
    if len(event.rounds) != event.settings.rounds:
        theirs = gacrux(trf, "-p")["pairs"]
        yield f"we find no round, gacrux {theirs}" if theirs else ""


def circumstances(event: Tournament, teams: Tournament, number: int) -> list[str]:
    """Name the settings of a round, and what is unusual in it or before it."""
    settings, before = event.settings, event.rounds[: number - 1]
    matches = [match for round_ in teams.rounds[: number - 1] for match in round_.games]
    swiss = settings.rules == "fide-team"
    scores = settings.teams.primary + (" and the other" if settings.teams.secondary_for_colors else " alone")
    found = {
        settings.rules: True,
        f"color type {settings.teams.color_type}": swiss,
        f"by {scores}": swiss,
        "in a Baku event": bool(settings.acceleration),
        "with prohibited pairs": any(ban.holds_in(number) for ban in settings.keep_apart),
        "first rounds with a team away": number == 1 and any(team.first_round > 1 for team in teams.players),
        "after a late entry": any(1 < team.first_round <= number for team in teams.players),
        "after an empty board": any(bye.seat for round_ in before for bye in round_.byes),
        "after a forfeited match": any(not match.result.outcomes[0].played for match in matches),
        "dead ends": number > len(event.rounds),
    }
    return [name for name, holds in found.items() if holds]


@click.command(help=__doc__)
@click.option("--rounds", default=1000, show_default=True)
@click.option("--seed", default=0, show_default=True, help="The seed of the first event.")
@click.option("--round-robin", is_flag=True, help="Play single and double round robins instead of the Swiss.")
def main(rounds: int, seed: int, round_robin: bool) -> None:
    equal, different, seeds = 0, 0, count(seed)
    seen: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        while equal + different < rounds:
            event = fresh_event(seed := next(seeds), round_robin)
            teams = teams_in(event)
            for number, difference in enumerate(verdicts(event, Path(scratch, "event.trf")), start=1):
                seen.update(circumstances(event, teams, number))
                if difference:
                    different += 1
                    print(f"seed {seed}, round {number}: {difference}", flush=True)
                else:
                    equal += 1
    for name, number in sorted(seen.items()):
        print(f"{number:6} {name}")
    print(f"{equal} rounds are equal, and {different} differ.")
    sys.exit(bool(different))


if __name__ == "__main__":
    main()
