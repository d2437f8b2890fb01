"""Whose turn it is: which sections may be paired now, and what the tournament is waiting for."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from swissopt.models.errors import InputError, LimitError, OutOfTurnError, SwissoptError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Action, Message, action, itemized, lines, msg, sentences
from swissopt.models.progress import describe_game, paired_round
from swissopt.models.rounds import Game, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.sections import find_section
from swissopt.systems.event.length import is_fully_paired, last_round
from swissopt.systems.event.matches import describe_boards
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

# Of the steps that the sections are waiting for, the first in this list is the one to name.
_URGENCY = ("record", "advance", "repair", "unpair", "pair")


class NextStep(NamedTuple):
    purpose: Message
    action: Action


def chosen_sections(tournament: Tournament, name: str | None) -> list[Section]:
    """Return the section of that name, or else all of them."""
    return sections_of(tournament) if name is None else [find_section(tournament, name)]


def published_rounds(
    tournament: Tournament, number: int | None = None, name: str | None = None
) -> list[Round]:
    """Return a round's rows, or else those of each section's latest round while the sections are apart."""
    if name is not None:
        section = find_section(tournament, name)
        return [section.part_of(paired_round(section.tournament, number))]
    if number is not None or not tournament.rounds or is_in_step(tournament):
        return [paired_round(tournament, number)]
    latest = [section.part_of(section.rounds[-1]) for section in sections_of(tournament) if section.rounds]
    return sorted(latest, key=lambda round_: round_.number)


def which_section(operation: str, sections: Sequence[Section]) -> InputError:
    """Return the refusal of a step that could mean any of these sections."""
    steps = [action(operation, section=section.name) for section in sections]
    return InputError(itemized(msg("The sections run on their own, so name the one that you mean:"), steps))


def is_in_step(tournament: Tournament) -> bool:
    """Whether every section with a round to come has paired as many as the tournament has."""
    return all(len(s.rounds) == len(tournament.rounds) or is_fully_paired(s) for s in sections_of(tournament))


def is_unpaired(section: Section, round_: Round) -> bool:
    """Whether a round's file was only begun. Without a game, it counts if it leaves no two to be paired."""
    if round_.games:
        return False
    listed = {bye.player for bye in round_.byes}
    left = sum(player not in listed for player in section.present(round_.number))
    return left > 1 or (bool(listed) and not _supports(section, Feature.SCORING_BYES))


def is_over(tournament: Tournament) -> bool:
    return all(map(has_finished, sections_of(tournament)))


def has_finished(section: Section) -> bool:
    """Whether a section has paired its last round and has every result, the postponed ones too."""
    is_open = any(round_.open_games or round_.postponed_games for round_ in section.rounds)
    return is_fully_paired(section) and not is_open and not system_of(section.settings).undecided(section)


def next_step(tournament: Tournament, name: str | None = None) -> NextStep:
    """Return the step that the tournament, or one section of it, is waiting for."""
    sections, in_step = chosen_sections(tournament, name), is_in_step(tournament)
    steps = [
        step for s in sections if (step := _step_of(s, {} if in_step and not name else {"section": s.name}))
    ]
    if steps:
        # Once sections have parted, one that is ready need not wait for another's results.
        order = _URGENCY if in_step else ("pair", *_URGENCY)
        return min(steps, key=lambda step: order.index(step.action.operation))
    for round_ in (round_ for section in sections for round_ in section.rounds if round_.postponed_games):
        board = round_.postponed_games[0].board
        purpose = msg(
            "Next, enter the postponed game of round {round}, board {board}:",
            round=round_.number,
            board=board,
        )
        return NextStep(purpose, action("record", board=board, result=..., round=round_.number))
    return NextStep(
        msg("Next, see the final standings:"), action("standings", **({"section": name} if name else {}))
    )


def sections_to_pair(tournament: Tournament, name: str | None = None) -> tuple[list[Section], list[Message]]:
    """Return the sections whose turn it is, and a note on each that must wait. Raise if there are none.

    Sections that are in step stay so unless one is named, so that none goes ahead by accident.
    """
    chosen = chosen_sections(tournament, name)
    running = [section for section in chosen if not is_fully_paired(section)]
    ready = [section for section in running if _hindrance([section]) is None]
    waiting = [section for section in running if _hindrance([section])]
    if ready and not (waiting and is_in_step(tournament)):
        return ready, [
            section.about(msg("Round {round} has to wait for results.", round=section.coming))
            for section in waiting
        ]
    error = _hindrance(waiting or chosen) or no_such_round(max(chosen, key=lambda s: s.coming))
    if ahead := [action("pair", section=s.name) for s in ready if len(s.present()) > 1]:
        raise type(error)(
            lines(error.message, itemized(msg("To pair a section that is ready by itself:"), ahead))
        )
    raise error


def no_such_round(section: Section, number: int | None = None) -> OutOfTurnError:
    """Return the refusal of a round past the section's last, by default its next."""
    values = {"last": last_round(section), "round": number or section.coming}
    if section.settings.own_of(section.name).rounds:
        fact = msg(
            "Section {section} ends with round {last}, so it has no round {round}.",
            section=section.name,
            **values,
        )
        remedy = msg(
            "To extend it, set `rounds = {round}` in its table of tournament.toml.", round=values["round"]
        ).in_forms(msg("To extend it, give the section more rounds in Settings."))
    else:
        fact = msg("The tournament ends with round {last}, so there is no round {round}.", **values)
        remedy = msg(
            "To extend it, set `rounds = {round}` in tournament.toml.", round=values["round"]
        ).in_forms(msg("To extend it, give it more rounds in Settings."))
    if system_of(section.settings).sets_length:
        remedy = msg("Its length follows from the number of players.")
    return OutOfTurnError(sentences(fact, remedy))


def _awaited(section: Section) -> list[tuple[int, Game]]:
    """The games that hold up the next round. In a bracket nobody goes on from a postponed one."""
    needs_winners = _supports(section, Feature.BRACKET)
    return [
        (round_.number, game)
        for round_ in section.rounds
        for game in (*round_.open_games, *(round_.postponed_games if needs_winners else ()))
    ]


def _is_only_begun(section: Section) -> bool:
    return bool(section.rounds) and is_unpaired(section, section.rounds[-1])


def _step_of(section: Section, which: dict[str, str]) -> NextStep | None:
    paired = len(section.rounds)
    if awaited := _awaited(section):
        return NextStep(
            msg("Next, enter the results of round {round}:", round=awaited[0][0]), action("record", **which)
        )
    for number, game in system_of(section.settings).undecided(section):
        players = describe_game(section.tournament, game)
        return NextStep(
            msg("Next, say who advances from round {round}, {game}:", round=number, game=players),
            action("advance"),
        )
    if _is_only_begun(section):
        if _supports(section, Feature.REPAIR):
            return NextStep(
                msg("Next, pair the players of round {round}, which has no games:", round=paired),
                action("repair", **which),
            )
        return NextStep(
            msg("Next, take back round {round}, which has no games:", round=paired), action("unpair", **which)
        )
    if is_fully_paired(section) or (which and len(section.present()) < 2):
        return None
    return NextStep(msg("Next, pair round {round}:", round=paired + 1), action("pair", **which))


def _hindrance(sections: Sequence[Section]) -> SwissoptError | None:
    """Return why these sections cannot be paired yet, if there is a reason."""
    number = min(section.coming for section in sections)
    awaited = [
        (n, *label)
        for section in sections
        for n, games in groupby(_awaited(section), key=lambda each: each[0])
        for label in describe_boards(section.tournament, n, (game for _, game in games))
    ]
    if awaited:
        heading = (
            msg("The last round is already paired. These boards have no result:")
            if all(map(is_fully_paired, sections))
            else msg("Round {round} cannot be paired yet. These boards have no result:", round=number)
        )
        boards = [
            msg("round {round}, {game}", round=n, game=game)
            for n, _, game in sorted(awaited, key=lambda a: a[:2])
        ]
        return OutOfTurnError(itemized(heading, boards, _remedy_for_open_boards(sections)))
    for section in filter(_is_only_begun, sections):
        return OutOfTurnError(
            section.about(
                msg(
                    "The file of round {latest} has no games, so round {round} cannot be paired yet. "
                    "Pair its players with `{repair}`, or remove it with `{unpair}`.",
                    latest=section.coming - 1,
                    round=section.coming,
                    repair=action("repair"),
                    unpair=action("unpair"),
                )
            )
        )
    if number > MAX_ROUNDS:
        return LimitError(msg("A tournament can have at most {limit} rounds.", limit=MAX_ROUNDS))
    return None


def _remedy_for_open_boards(sections: Sequence[Section]) -> Message:
    enter = msg("Enter the results with `{remedy}`.", remedy=action("record"))
    if all(is_fully_paired(section) or _supports(section, Feature.BRACKET) for section in sections):
        return enter
    return sentences(enter, msg("For a game that will be played later, enter `postponed`."))


def _supports(section: Section, feature: Feature) -> bool:
    return feature in system_of(section.settings).supports
