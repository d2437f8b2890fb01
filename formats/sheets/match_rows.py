"""Check that the rows of a team event's rounds make matches, each of one team against another."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from swissopt.formats.problems import Problems
from swissopt.formats.sheets.headings import heading_key
from swissopt.formats.sheets.round_file import RoundFile
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, itemized, lines, msg, sentences
from swissopt.models.players import fold
from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Round
from swissopt.models.sections import Section
from swissopt.models.teams.matches import TEAM_BYES
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import team_sections

Entry = Game | Bye
Boards = dict[int, Entry]  # the rows of one match, by their boards within it
Fault = tuple[Entry, Message]
_MOST_LISTED = 8
_RIGHT_PLAYER = msg("Put in the right player, or correct the team in the entry list.")


def check_match_files(tournament: Tournament, sheets: Sequence[RoundFile]) -> None:
    """Raise InputError with the file and line of every row that does not fit its match."""
    judges, errors = [_Judge(tournament, section) for section in team_sections(tournament)], []
    for sheet in sheets if judges else ():
        problems = Problems(sheet.table.name)
        if faults := [f for judge in judges for f in (*judge.faults(sheet.round), *judge.defectors(sheet))]:
            line_of = {entry: row.line for row, entry in sheet.entries.items()}
            for entry, fault in faults:
                problems.add(line_of[entry], fault)
        try:
            problems.raise_any()
        except InputError as error:
            errors.append(error.message)
    if errors:
        raise InputError(lines(*errors))


def check_matches(tournament: Tournament) -> None:
    """Do the same for rounds that are in no file yet."""
    judges = [_Judge(tournament, section) for section in team_sections(tournament)]
    for round_ in tournament.rounds:
        if faults := [fault for judge in judges for _, fault in judge.faults(round_)]:
            heading = msg("The games of round {round} would not fit the teams:", round=round_.number)
            raise InputError(itemized(heading, faults[:_MOST_LISTED]))


def _players(entry: Entry) -> tuple[str, ...]:
    return (entry.white, entry.black) if isinstance(entry, Game) else (entry.player,)


class _Judge:
    def __init__(self, tournament: Tournament, section: Section) -> None:
        self.players, self.ids, self.settings = tournament.by_id, section.ids, section.settings.teams
        self.teams: Mapping[str, Team] = {team.id: team for team in teams_of(section)}
        self.team_of = {player.id: key for key, team in self.teams.items() for player in team.roster}

    def faults(self, round_: Round) -> Iterator[Fault]:
        every: list[Entry] = [*round_.games, *round_.byes]
        own = [entry for entry in every if not self.ids.isdisjoint(_players(entry))]
        matches: dict[int, Boards] = {}
        for entry in own:
            if fault := self._misplaced(entry, matches):
                yield entry, fault
            elif entry.seat:
                matches.setdefault(entry.seat.match, {})[entry.seat.board] = entry
        playing: dict[str, int] = {}
        # A row with a mistyped number makes a small match, which is then the one to be blamed.
        for number, rows in sorted(matches.items(), key=lambda match: -len(match[1])):
            yield from self._match(number, rows, playing)
        for bye in round_.byes:
            if bye.kind is PlayerOutcome.BYE and (team := self.team_of.get(bye.player, "")) in playing:
                yield bye, self._bye_and_match(bye, team, playing[team])

    def defectors(self, sheet: RoundFile) -> Iterator[Fault]:
        """A row without an opponent fits any team, so only the name beside it shows a change of teams."""
        names = {fold(team.name): team for team in self.teams.values()}
        headings = sheet.table.own_columns().items()
        for place in (place for place, text in headings if heading_key(text) == heading_key("white_team")):
            for row, entry in sheet.entries.items():
                if (
                    isinstance(entry, Game)
                    or entry.kind is PlayerOutcome.ABSENT
                    or entry.player not in self.team_of
                ):
                    continue
                then, now = (
                    names.get(fold("".join(row.cells[place : place + 1]))),
                    self.teams[self.team_of[entry.player]],
                )
                if then and then is not now:
                    fault = msg(
                        "{name} scored here for {then}, but the entry list now has them in {now}. Nobody "
                        "changes teams after playing, so put that back. If this row is wrong, correct its "
                        "white_team.",
                        name=self._who(entry),
                        then=then.name,
                        now=now.name,
                    )
                    yield entry, fault

    def _who(self, entry: Entry) -> Message | str:
        first, *other = (self.players[player].name for player in _players(entry))
        return msg("{white} against {black}", white=first, black=other[0]) if other else first

    def _misplaced(self, entry: Entry, matches: Mapping[int, Boards]) -> Message | None:
        if (seat := entry.seat) is None:
            if isinstance(entry, Bye):
                return None
            return msg(
                "{game} is in no match. Fill in match and match_board, the board within the match.",
                game=self._who(entry),
            )
        if seat.board > self.settings.boards:
            return msg(
                "{game} has match_board {board}, but a match ends with board {last}. "
                "Correct the number, or `boards` under [teams] in tournament.toml.",
                game=self._who(entry),
                board=seat.board,
                last=self.settings.boards,
            )
        if rival := matches.get(seat.match, {}).get(seat.board):
            return msg(
                "Match {match} has board {board} twice: {first}, and {second}. "
                "Correct match or match_board in one of the rows.",
                match=seat.match,
                board=seat.board,
                first=self._who(rival),
                second=self._who(entry),
            )
        if isinstance(entry, Bye) and entry.kind in TEAM_BYES:
            return msg(
                "{name} cannot have a bye on a board of a match. "
                "Write forfeit-win as the result, or clear match and match_board.",
                name=self._who(entry),
            )
        return None

    def _match(self, number: int, rows: Boards, playing: dict[str, int]) -> Iterator[Fault]:
        """The two teams with the most players in a match are taken to be those that were meant."""
        seated = Counter(self.team_of[p] for row in rows.values() for p in _players(row) if p in self.team_of)
        teams, first = [team for team, _ in seated.most_common(2)], next(iter(rows.values()))
        if twice := next((team for team in teams if team in playing), None):
            yield first, self._two_matches(twice, playing[twice], number)
            return
        playing.update(dict.fromkeys(teams, number))
        if strangers := [
            (row, fault) for row in rows.values() if (fault := self._stranger(row, number, teams))
        ]:
            yield from strangers
        elif games := {board: row for board, row in rows.items() if isinstance(row, Game)}:
            yield from self._swapped(games)
        else:
            yield (
                first,
                msg(
                    "Match {match} has no game. Put a player of each team on one of its boards, "
                    "with a forfeit as the result if it was not played.",
                    match=number,
                ),
            )

    def _stranger(self, entry: Entry, number: int, teams: Sequence[str]) -> Message | None:
        for player in _players(entry):
            if self.team_of.get(player) not in teams:
                fault = msg(
                    "{name} (id {id}) is in neither team of match {match}.",
                    name=self.players[player].name,
                    id=player,
                    match=number,
                )
                return sentences(fault, _RIGHT_PLAYER)
        if isinstance(entry, Game) and (team := self.team_of[entry.white]) == self.team_of[entry.black]:
            fault = msg("{game}: both play for {team}.", game=self._who(entry), team=self.teams[team].name)
            return sentences(fault, _RIGHT_PLAYER)
        return None

    def _swapped(self, games: Mapping[int, Game]) -> Iterator[Fault]:
        """Each game says which team is the match's White team, and those in the minority are at fault."""
        votes = [
            self.team_of[game.white if self.settings.color_on(board) is Color.WHITE else game.black]
            for board, game in games.items()
        ]
        white = max(votes, key=votes.count)
        for game in (game for game, team in zip(games.values(), votes, strict=True) if team != white):
            yield (
                game,
                msg(
                    "{game} has the colors the wrong way round: {team} has White on this board. "
                    "Swap the two players, with their names, and reverse the result.",
                    game=self._who(game),
                    team=self.teams[self.team_of[game.black]].name,
                ),
            )

    def _two_matches(self, team: str, first: int, second: int) -> Message:
        return msg(
            "{team} is in match {first} and in match {second}. A team plays one match in a round, "
            "so correct the match's number or its players.",
            team=self.teams[team].name,
            first=first,
            second=second,
        )

    def _bye_and_match(self, bye: Bye, team: str, match: int) -> Message:
        return msg(
            "{name} has the bye, but {team} plays in match {match}. A reserve who rests needs no row, "
            "so delete this one.",
            name=self._who(bye),
            team=self.teams[team].name,
            match=match,
        )
