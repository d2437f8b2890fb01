"""Add the new players of a list and update the others, by the rules of the single operations."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from swissopt.director.entries.lookup import describe_player, name_words, with_player
from swissopt.director.entries.moves import move_player
from swissopt.director.entries.tables import set_table
from swissopt.director.importing import rosters
from swissopt.director.importing.matching import is_respelling, match_rows
from swissopt.director.importing.plan import CellChange, ImportPlan, Skipped, Update
from swissopt.director.rosters.byes import change_bye, give_team_bye
from swissopt.director.rosters.joining import enter_row
from swissopt.director.rosters.renaming import rename_team
from swissopt.director.rosters.transfers import transfer
from swissopt.formats.sheets import cells
from swissopt.formats.store import Outcome, State
from swissopt.models.entries import with_column_text
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Message, msg, sentences, warning
from swissopt.models.players import Player, fold
from swissopt.models.sections import section_of
from swissopt.models.teams.rosters import team_name
from swissopt.systems.event.matches import has_teams, team_sections
from swissopt.systems.event.rosters import require_rosters

_FACTS = ("rating", "title", "federation", "fide_id", "uscf_id", "sex", "birth_date", "club")
# These say how a player takes part in this event, which a list from elsewhere does not decide.
_STANDING = ("seed", "first_round", "last_round", "late", "house")
_BLANK = Player("", "")
_REFUSALS = (InputError, OutOfTurnError)


def import_players(
    state: State, rows: Sequence[Player], agreed: ImportPlan | None = None
) -> Outcome[ImportPlan]:
    """Merge the rows into the entry list. With `agreed`, do exactly that plan or nothing."""
    merge, entered = _Merge(state), state.tournament.players
    matches = match_rows(entered, rows)
    added, known, skipped = [], [], []
    merge.rename_teams(
        {m.players[0].id: row for row, m in zip(rows, matches, strict=True) if m.players and not m.doubt}
    )
    for row, match in zip(rows, matches, strict=True):
        if match.doubt:
            skipped.append(Skipped(row.name, match.doubt))
        elif match.players:
            merge.update(match.players[0], row)
            known.append(match)
        else:
            try:
                added.append(merge.add(row))
            except _REFUSALS as error:
                skipped.append(Skipped(row.name, error.message))
    merge.finish_teams()
    updates = [Update(match.players[0], match.key, merge.changes_to(match.players[0])) for match in known]
    listed = {player.id for match in matches for player in match.players}
    plan = ImportPlan(
        tuple(map(merge.entry, added)),
        tuple(update for update in updates if update.changes),
        tuple(update.player for update in updates if not update.changes),
        tuple(skipped),
        tuple(player for player in entered if player.id not in listed),
    )
    require_rosters(merge.state.tournament)
    if agreed is not None and plan != agreed:
        raise OutOfTurnError(msg("The event has changed meanwhile, so nothing was imported. Try again."))
    messages = dict.fromkeys([*merge.messages, *_order_warning(state, plan), *map(_not_imported, skipped)])
    return Outcome(merge.state if plan.changes_anything else state, plan, tuple(messages))


class _Merge:
    """The state as it grows row by row, with what the director should hear of it."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.messages: list[Message] = []
        self.team_settings = {fold(s.name): s.settings.teams for s in team_sections(state.tournament)}
        # A team's board order and byes can be judged only once all of its rows are in.
        self.team_rows: dict[str, Player] = {}

    def rename_teams(self, rows: rosters.Rows) -> None:
        for section, team, name in rosters.new_names(self.state.tournament, rows):
            self._keep(rename_team(self.state, team.name, name, section.name or None))
            self.messages.append(
                warning(
                    "All of team {old} is listed under {new}, which is taken for its new name.",
                    old=team.name,
                    new=name,
                )
            )

    def add(self, row: Player) -> str:
        """Enter a row's player, and return their id."""
        first_round = row.first_round if row.first_round > 1 else None
        outcome = enter_row(self.state, replace(row, byes=()), row.section or None, first_round)
        self._keep(outcome)
        player = outcome.value.player
        if teams := self.team_settings.get(fold(player.section)):
            self.team_rows[player.id] = row
            self._put(with_column_text(player, teams.board_column, ""))
        else:
            self._ask_for_byes(player.id, row)
        return player.id

    def update(self, old: Player, row: Player) -> None:
        self.messages += _reservations(old, row)
        if teams := self.team_settings.get(fold(old.section)):
            self.team_rows[old.id], name = row, team_name(row, teams)
            if fold(name) not in ("", fold(team_name(self.entry(old.id), teams))):
                self._attempt(old, teams.column, transfer, name)
            row = replace(rosters.without_roster_cells(row, teams), byes=())
        player = _with_facts(self.entry(old.id), row, self.state.tournament.players)
        self._put(player)
        if row.section and fold(row.section) != fold(old.section):
            self._attempt(player, "section", move_player, row.section)
        if row.table and row.table != old.table:
            self._attempt(player, "table", set_table, str(row.table))
        self._ask_for_byes(old.id, row)

    def finish_teams(self) -> None:
        tournament, moved = rosters.with_listed_boards(self.state.tournament, self.team_rows)
        self.state = self.state.with_tournament(tournament)
        self.messages += map(Message.as_warning, moved)
        whole: set[tuple[str, int]] = set()
        for section, team, number, kind in rosters.team_byes(tournament, self.team_rows):
            whole.update((player.id, number) for player in team.roster)
            try:
                self._keep(give_team_bye(self.state, team.name, kind, number, section=section.name or None))
            except _REFUSALS as error:
                refused = warning(
                    "The bye of team {team} in round {round} is not taken.", team=team.name, round=number
                )
                self.messages.append(sentences(refused, error.message.each_line()[0]))
        for player, row in self.team_rows.items():
            taken = dict(self.entry(player).byes)
            own = tuple(bye for bye in row.byes if bye[0] not in taken and (player, bye[0]) not in whole)
            self._ask_for_byes(player, replace(row, byes=own))

    def changes_to(self, old: Player) -> tuple[CellChange, ...]:
        before, after = _texts(old), _texts(self.entry(old.id))
        changes = (CellChange(column, before.get(column, ""), text) for column, text in after.items())
        return tuple(change for change in changes if change.before != change.after)

    def _ask_for_byes(self, player_id: str, row: Player) -> None:
        for number, kind in row.byes:
            if (player := self.entry(player_id)).requested_bye(number) is not kind:
                self._attempt(player, "byes", change_bye, kind, number)

    def _attempt(
        self, player: Player, column: str, step: Callable[..., Outcome[Any]], *values: object
    ) -> None:
        """A cell that the event's rules refuse does not keep the rest of the list out."""
        try:
            self._keep(step(self.state, player.id, *values))
        except _REFUSALS as error:
            # A refusal's later lines suggest arguments of its own operation, which an import lacks.
            self.messages.append(sentences(_not_taken(player, column), error.message.each_line()[0]))

    def _put(self, player: Player) -> None:
        if player != self.entry(player.id):
            self.state = self.state.with_tournament(with_player(self.state.tournament, player))

    def _keep(self, outcome: Outcome[Any]) -> None:
        self.state = outcome.state
        self.messages += outcome.messages

    def entry(self, player_id: str) -> Player:
        return self.state.tournament.by_id[player_id]


def _with_facts(player: Player, row: Player, everybody: Sequence[Player]) -> Player:
    """Return the player with the row's cells that hold something. An empty cell never clears one."""
    facts = {field: value for field in _FACTS if (value := getattr(row, field)) and value != "0"}
    headings = (
        {fold(heading): heading for each in everybody for heading, _ in each.other} if row.other else {}
    )
    own = dict(player.other) | {headings.get(fold(heading), heading): text for heading, text in row.other}
    return replace(
        player,
        name=player.name if name_words(player.name) == name_words(row.name) else row.name,
        tags=tuple(dict.fromkeys((*player.tags, *row.tags))),
        other=tuple(own.items()),
        **facts,
    )


def _texts(player: Player) -> dict[str, str]:
    fields = ("name", *_FACTS, "section", "table", "first_round")
    known = {field: str(getattr(player, field) or "") for field in fields}
    return (
        dict(player.other)
        | known
        | {"tags": cells.tags_text(player.tags), "byes": cells.byes_text(player.byes)}
    )


def _reservations(old: Player, row: Player) -> Iterator[Message]:
    if not is_respelling(old.name, row.name):
        yield warning(
            "{player} and {name} have the same FIDE or US Chess id, so they are taken for one person.",
            player=describe_player(old),
            name=row.name,
        )
    for field in _STANDING:
        if getattr(row, field) not in (getattr(_BLANK, field), getattr(old, field)):
            yield sentences(_not_taken(old, field), msg("Change it in the event's own entry list."))


def _not_taken(player: Player, column: str) -> Message:
    return warning(
        "What the list has under `{column}` for {player} is not taken.",
        column=column,
        player=describe_player(player),
    )


def _not_imported(row: Skipped) -> Message:
    return sentences(warning("The row of {name} is skipped.", name=row.name), row.reason)


def _order_warning(state: State, plan: ImportPlan) -> Iterator[Message]:
    rerated = (u.player for u in plan.updated if any(c.column in ("rating", "title") for c in u.changes))
    sections = (section_of(state.tournament, player.id) for player in rerated)
    begun = [section for section in sections if section.rounds]
    if not all(has_teams(section.settings) for section in begun):
        yield warning(
            "Play has begun, and a new rating or title can change pairing numbers, tiebreaks and prizes."
        )
    elif begun:
        yield warning("The teams keep their numbers, but a new rating can change performances and prizes.")
