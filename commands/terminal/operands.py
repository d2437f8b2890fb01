"""Arguments that name players, after a DIR that may be left out."""

from pathlib import Path

import click

from swissopt.commands.terminal.console import misuse
from swissopt.models.messages import all_of, msg
from swissopt.models.teams.rosters import PLAYER_OR_TEAM

round_option = click.option(
    "--round", "number", metavar="N", type=click.IntRange(min=1), help="The round. By default the next."
)
section_option = click.option("--section", metavar="NAME", help="This section alone.")
team_option = click.option("--team", metavar="TEAM", help="A whole team, in place of PLAYER.")
team_section_option = click.option(
    "--section", metavar="NAME", help="The team's section, if several have such a team."
)
board_option = click.option(
    "--board", metavar="N", type=click.IntRange(min=1), help="Their place in the team's order."
)


def split_directory(words: tuple[str, ...], *names: str) -> tuple[Path, tuple[str, ...]]:
    """Return DIR, and a word for each of `names`."""
    wanted, spare = all_of(names), len(words) - len(names)
    if spare < 0 or (spare == 0 and _has_players(Path(words[0])) and not _has_players(Path())):
        raise misuse(msg("Give {operands}.", operands=wanted))
    if spare > 1 or (spare == 1 and not _is_folder(Path(words[0])) and _has_players(Path())):
        raise misuse(
            msg(
                'Give {operands}, after DIR if any. Put a name of several words in "quotes".', operands=wanted
            )
        )
    return Path(*words[:spare]), words[spare:]


def player_or_team(words: tuple[str, ...], team: str | None, section: str | None) -> tuple[Path, str]:
    """Return DIR, and the team if one is given, or else PLAYER."""
    if team is None and section is None:
        directory, (player,) = split_directory(words, "PLAYER")
        return directory, player
    directory, spare = optional_directory(words, "PLAYER")
    if spare is not None or team is None:
        raise misuse(PLAYER_OR_TEAM)
    return directory, team


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:  # a name need not be a possible path
        return False


def _has_players(path: Path) -> bool:
    return _is_folder(path) and any(file.stem.lower() == "players" for file in path.iterdir())


def optional_directory(words: tuple[str, ...], name: str) -> tuple[Path, str | None]:
    """Return DIR and one more word, either of which may be left out."""
    if len(words) == 1 and (_has_players(Path(words[0])) or not _has_players(Path())):
        return Path(words[0]), None
    if not words:
        return Path(), None
    directory, (word,) = split_directory(words, name)
    return directory, word
