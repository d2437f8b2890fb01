"""Turn the [[prize]] tables into single prizes, and say in which section each is won."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from swissopt.models.entries import column_values
from swissopt.models.messages import Message, all_of, joined, msg, sentences, verbatim, warning
from swissopt.models.players import Player, fold
from swissopt.models.prizes import EACH_BOARD, BoardBy, Prize, titled
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.scoring.columns import groups_by
from swissopt.scoring.prizes.lists import listed, priced

MOST_PRIZES = 2000  # from one table; more suggests a column in which every player differs


class Offers(NamedTuple):
    """Sections go by their folded names. None stands for the whole event."""

    prizes: list[tuple[str | None, Prize]]
    unawarded: list[Prize]  # advertised, although they belong to no one section
    warnings: list[tuple[set[str], Message]]  # each with the sections that it concerns, or none for all


def is_chosen(prize: Prize) -> bool:
    """Whether the director picks the winner, as for the best game, since nothing in the standings does."""
    return prize.special and (prize.winner is not None or (prize.is_place and not prize.board))


def offers_of(tournament: Tournament, of_teams: Container[str] = ()) -> Offers:
    """`of_teams` has the sections in which teams play matches."""
    offers = Offers([], [], [])
    for table in titled(tournament.settings.prizes):
        concerned = {fold(table.section)} if table.section else set()
        offers.warnings.extend((concerned, text) for text in _doubts(table, tournament.players))
        groups = list(_groups(table, tournament.players))
        if len(groups) * table.places > MOST_PRIZES:
            offers.warnings.append((concerned, _too_many(table)))
            continue
        for group in groups:
            _place(group, tournament, of_teams, offers)
    return offers


def _place(group: Prize, tournament: Tournament, of_teams: Container[str], offers: Offers) -> None:
    """Offer a group's places in its section, or say why it has none."""
    homes = _homes(group, tournament)
    if len(homes) <= 1:
        home = next(iter(homes), None)
        settings = tournament.settings.of_section(home or "")
        if not is_chosen(group) and (misfit := _misfit(group, settings, home in of_teams)):
            offers.unawarded.extend(_places(group))
            offers.warnings.append((homes, misfit))
        else:
            offers.prizes.extend(
                (home, prize) for each in _boards(group, settings) for prize in _places(each)
            )
        return
    offers.unawarded.extend(_places(group))
    problem = warning(
        "{prize} is not awarded, because scores in different sections cannot be compared. "
        "Give it a section in tournament.toml.",
        prize=priced(group, tournament.settings.currency),
    ).in_forms(
        msg(
            "{prize} is not awarded, because scores in different sections cannot be compared. "
            "Give it a section in Settings.",
            prize=priced(group, tournament.settings.currency),
        )
    )
    columns = ", ".join(f'"{column}"' for column in ("section", *group.each))
    remedy = msg("To offer it in every section, write `{line}`.", line=f"each = [{columns}]").in_forms(
        msg("Or make it a separate prize for each section.")
    )
    offers.warnings.append((homes, sentences(problem, remedy)))


def _misfit(prize: Prize, settings: Settings, has_teams: bool) -> Message | None:
    """Say why a section cannot award a prize: one for teams that play matches, or one for other events."""
    if prize.board and not has_teams:
        return warning(
            "{prize} is not awarded, because only a team event has board prizes. Take its board away.",
            prize=prize.label,
        )
    is_by_roster = settings.prize_fund.board_by is BoardBy.ROSTER
    if isinstance(board := prize.which_board, int) and board > settings.teams.boards + is_by_roster:
        return warning(
            "{prize} is not awarded, because a match has no board {board}. Choose another, or the reserves.",
            prize=prize.label,
            board=board,
        )
    if has_teams and prize.teams and (prize.scorers or fold(prize.teams) != fold(settings.teams.column)):
        return warning(
            "{prize} is not awarded, because it adds up players' scores, and here teams play matches. "
            "Make it an ordinary prize, which goes to a team.",
            prize=prize.label,
        )
    return None


def _boards(group: Prize, settings: Settings) -> Iterator[Prize]:
    if group.which_board != EACH_BOARD:
        yield group
        return
    for board in range(1, settings.teams.boards + 1):
        title = msg("{prize} ({terms})", prize=group.label, terms=msg("board {board}", board=board))
        yield replace(group, board=str(board), title=title)


def _homes(prize: Prize, tournament: Tournament) -> set[str]:
    """The sections whose players could claim a prize. A prize of the whole event has none."""
    if prize.section:
        return {fold(prize.section)}
    sections = {fold(player.section) for player in tournament.players}
    teams = tournament.settings.school_teams
    if len(sections) > 1 and (is_chosen(prize) or (prize.teams and teams and teams.across_sections)):
        return set()
    if "" in sections or len(sections) == 1:
        return {min(sections)}
    return {fold(p.section) for p in tournament.players if not p.house and prize.admits(p)}


def _groups(table: Prize, players: Sequence[Player]) -> Iterator[Prize]:
    """Yield the table once for each section and value that it is offered for, with the players of each."""
    pool = [player for player in players if not table.section or fold(player.section) == fold(table.section)]
    if table.column:
        pool = [player for player in pool if fold(table.value) in column_values(player, table.column)]
    if not table.each:
        yield replace(table, among=frozenset(player.id for player in pool)) if table.column else table
        return
    pool = [player for player in pool if not player.house]
    sections = groups_by(pool, "section") if table.for_each_section else {table.section: {p.id for p in pool}}
    groups: dict[tuple[str, ...], set[str]] = {(name,): ids for name, ids in sections.items()}
    for column in table.each_column:
        by_value = _by_value(pool, column)
        groups = {
            (*key, value): both
            for key, ids in groups.items()
            for value, others in by_value.items()
            if (both := ids & others)
        }
    for (section, *values), ids in groups.items():
        yield replace(table, section=section, title=_title(table, section, values), among=frozenset(ids))


def _by_value(players: Sequence[Player], column: str) -> dict[str, set[str]]:
    """The ids for each value. A column that the list lacks has none, which must not stop the other prizes."""
    return {value: ids for value, ids in groups_by(players, column).items() if value}


def _title(table: Prize, section: str, values: Sequence[str]) -> Message:
    parts = [verbatim(f"{column} {value}") for column, value in zip(table.each_column, values, strict=True)]
    if table.for_each_section and section:
        parts.insert(0, verbatim(section))
    return msg("{prize} ({terms})", prize=table.label, terms=joined(parts)) if parts else table.label


def _places(group: Prize) -> Iterator[Prize]:
    for place, amount in enumerate(group.place_amounts, start=1):
        title = msg("{prize}, place {place}", prize=group.label, place=place)
        if group.places == 1:
            yield replace(group, amount=amount, amounts=(), top=None)
        elif amount or group.trophy:
            yield replace(group, amount=amount, amounts=(), top=None, title=title)


def together(labels: Iterable[Message]) -> Message:
    """Return the prizes that one sum of cash comes from, with the places of each under its one name."""
    by_prize: dict[object, list[Message]] = {}
    for label in labels:
        by_prize.setdefault(label.values["prize"] if "place" in label.values else label, []).append(label)
    parts: list[Message] = []
    for prize, same in by_prize.items():
        places = [label.values["place"] for label in same if "place" in label.values]
        parts += [msg("{prize}, places {places}", prize=prize, places=all_of(places))] if places[1:] else same
    return joined(parts, " + ")


def _too_many(table: Prize) -> Message:
    return warning(
        "{prize} is not awarded, because it makes more than {most:,} prizes. Check its `each` and `top`.",
        prize=table.label,
        most=MOST_PRIZES,
    ).in_forms(
        msg(
            "{prize} is not awarded, because it makes more than {most:,} prizes. Give it fewer "
            "places or groups in Settings.",
            prize=table.label,
            most=MOST_PRIZES,
        )
    )


def _doubts(table: Prize, players: Sequence[Player]) -> Iterator[Message]:
    """Yield a warning for whatever a table asks for that the entry list does not have."""
    prize = table.label
    if not any(table.place_amounts) and not table.trophy and not is_chosen(table):
        yield warning("{prize} holds nothing to award. Give it an amount or a trophy.", prize=prize)
    if table.tag and not _anybody_has(players, "tags", table.tag):
        yield warning("Nobody in players.csv has the tag {tag!r} for {prize}.", tag=table.tag, prize=prize)
    if table.section and not _anybody_has(players, "section", table.section):
        yield warning(
            "Nobody in players.csv is in section {section!r} for {prize}.", section=table.section, prize=prize
        )
    for column in filter(None, (table.column, table.teams, *table.each_column)):
        if not _by_value(players, column):
            yield _no_column(column, prize, players)
        elif column == table.column and not _anybody_has(players, column, table.value):
            yield warning(
                "Nobody in players.csv has {value!r} in the column {column!r} for {prize}.",
                value=table.value,
                column=column,
                prize=prize,
            )


def _anybody_has(players: Sequence[Player], column: str, value: str) -> bool:
    return any(fold(value) in column_values(player, column) for player in players)


def _no_column(column: str, prize: Message, players: Sequence[Player]) -> Message:
    problem = warning(
        "{prize} is not awarded, because the column {column!r} of players.csv is missing or empty. "
        "Fill it in, or correct its name in tournament.toml.",
        prize=prize,
        column=column,
    ).in_forms(
        msg(
            "{prize} is not awarded, because no player has anything in the column {column!r}. "
            "Fill it in, or choose another in Settings.",
            prize=prize,
            column=column,
        )
    )
    own = dict.fromkeys(heading for player in players for heading, text in player.other if text)
    return sentences(problem, msg("Your own columns are: {columns}.", columns=listed(own)) if own else None)
