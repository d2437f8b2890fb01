"""What a director would keep on paper during an evening. It shares no code with the product."""

from collections import Counter
from dataclasses import dataclass, field

POINTS = {
    "": (0, 0),
    "postponed": (0, 0),
    "1-0": (1, 0),
    "0-1": (0, 1),
    "draw": (0.5, 0.5),
    "1F-0F": (1, 0),
    "0F-1F": (0, 1),
    "0F-0F": (0, 0),
}
PLAYED = ("1-0", "0-1", "draw")
BYE_ROWS = {"half": "half-bye", "full": "full-bye", "zero": "absent"}
BYE_POINTS = {"bye": 1, "full-bye": 1, "half-bye": 0.5, "absent": 0}


@dataclass
class Entry:
    name: str
    section: str
    first: int = 1
    last: int | None = None
    house: bool = False
    bonus: float = 0
    table: int | None = None
    byes: dict = field(default_factory=dict)  # by round, as a round file spells them

    def entered(self, number):
        return self.first <= number and (self.last is None or number <= self.last)

    def expected(self, number):
        return self.entered(number) and number not in self.byes


@dataclass
class Sheet:
    """A round: [white, black, result] by board, and the kind of bye by player."""

    games: dict
    byes: dict

    @classmethod
    def of(cls, rows):
        players = [row[side] for row in rows for side in ("white", "black") if row[side]]
        games = {int(r["board"]): [r["white"], r["black"], r["result"]] for r in rows if r["black"]}
        byes = {row["white"]: row["result"] for row in rows if not row["black"]}
        assert len(set(players)) == len(players), "somebody is in the round twice"
        assert len(games) + len(byes) == len(rows), "two boards have one number"
        return cls(games, byes)

    @property
    def open_boards(self):
        return [board for board, (*_, result) in self.games.items() if not result]

    @property
    def tables(self):
        """(white, black) for each game, and (player, None) for each allocated bye."""
        allocated = [(player, None) for player, kind in self.byes.items() if kind == "bye"]
        return [(white, black) for white, black, _ in self.games.values()] + allocated

    @property
    def paired(self):
        return {player for table in self.tables for player in table if player}


@dataclass
class Evening:
    length: int
    entries: dict
    bye_rounds: list
    max_byes: int
    rules: str
    sheets: list = field(default_factory=list)
    fixed: dict = field(default_factory=dict)  # whether it is forced, by (round, white, black)

    @property
    def coming(self):
        return len(self.sheets) + 1

    @property
    def in_play(self):
        return bool(self.sheets and self.sheets[-1].open_boards)

    def scores(self):
        scores = {player: entry.bonus for player, entry in self.entries.items()}
        for sheet in self.sheets:
            for white, black, result in sheet.games.values():
                scores[white] += POINTS[result][0]
                scores[black] += POINTS[result][1]
            for player, kind in sheet.byes.items():
                scores[player] += BYE_POINTS[kind]
        return scores

    def fixed_with(self, player, number):
        return next((key for key in self.fixed if key[0] == number and player in key[1:]), None)

    def repeats(self, white, black, number):
        """Whether that table would be a rematch, or a bye after a free win, in that round."""
        earlier = self.sheets[: number - 1]
        games = [game for sheet in earlier for game in sheet.games.values()]
        if black is not None:
            return any(
                {w, b} == {white, black} and result in (*PLAYED, "postponed") for w, b, result in games
            )
        if self.rules == "us-chess":  # where other free points only put a player last in line
            return any(sheet.byes.get(white) == "bye" for sheet in earlier)
        return any(sheet.byes.get(white) in ("bye", "full-bye") for sheet in earlier) or any(
            (white, result) in ((w, "1F-0F"), (b, "0F-1F")) for w, b, result in games
        )

    def within_policy(self, player, number):
        entry, scoring = self.entries[player], ("half-bye", "full-bye")
        had = sum(sheet.byes.get(player) in scoring for sheet in self.sheets)
        asked = sum(
            n >= self.coming and n != number and kind in scoring and entry.entered(n)
            for n, kind in entry.byes.items()
        )
        return number in self.bye_rounds and had + asked < self.max_byes

    def section_sizes(self, number):
        """How many take part in each section, a house player included where the others are odd."""
        present = [entry for entry in self.entries.values() if entry.expected(number)]
        sizes = Counter(entry.section for entry in present if not entry.house)
        wanted = {
            self.entries[white].section for n, white, black in self.fixed if (n, black) == (number, None)
        }
        for section in {entry.section for entry in present if entry.house} - wanted:
            sizes[section] += sizes[section] % 2
        return sizes

    def require_legal(self, tables, number):
        for white, black in tables:
            if not self.fixed.get((number, white, black)):
                assert not self.repeats(white, black, number), f"{white} and {black} in round {number}"
            assert self.entries[white].section == self.entries[black or white].section
        byes = Counter(self.entries[white].section for white, black in tables if black is None)
        assert all(count == 1 for count in byes.values())
