"""Turn the cells of the player lines into rounds, and check them against each other."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from operator import itemgetter

from swissopt.formats.trf.entries import Entry
from swissopt.formats.trf.source import Source
from swissopt.models.bulk import from_columns
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg, sentences
from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Result, Round
from swissopt.models.rulings import Adjustment
from swissopt.models.settings import Settings, VirtualPoints

BYES = {
    "U": PlayerOutcome.BYE,
    "+": PlayerOutcome.BYE,
    "F": PlayerOutcome.FULL_BYE,
    "H": PlayerOutcome.HALF_BYE,
    "=": PlayerOutcome.HALF_BYE,
    "Z": PlayerOutcome.ABSENT,
    "-": PlayerOutcome.ABSENT,
}
_CODES = {
    PlayerOutcome.WIN: "1W",
    PlayerOutcome.DRAW: "=D",
    PlayerOutcome.LOSS: "0L",
    PlayerOutcome.FORFEIT_WIN: "+",
    PlayerOutcome.FORFEIT_LOSS: "-",
    PlayerOutcome.PENDING: " Z",  # Lichess writes Z for a game in progress
}
_UNKNOWN = "?X"
_GAMES = {
    (white, black): (result, white not in "WDL" and black not in "WDL")
    for result in Result
    if result is not Result.POSTPONED
    for white in _CODES[result.outcomes[0]]
    for black in _CODES[result.outcomes[1]]
} | {(white, black): (Result.POSTPONED, True) for white in _UNKNOWN for black in _UNKNOWN}
_PENDING, _POSTPONED = Result.PENDING, Result.POSTPONED  # looked up once, not once a game
_WIDE = 1 << 30  # above any score in ticks, so that one integer can hold a sort key of three parts


def count_rounds(source: Source, entries: Sequence[Entry], planned: int | None) -> int:
    """Return the number of rounds that have been paired."""
    done = 0
    for entry in entries:
        for number in range(len(entry.results), done, -1):
            if was_paired(entry, number - 1):
                done = number
                break
        if planned is not None and done > planned:
            raise source.error(
                entry.record,
                msg(
                    "{player} is paired in round {round}, but the tournament has only {rounds}. "
                    "Correct the number of rounds in record 142 or XXR.",
                    player=entry.label,
                    round=done,
                    rounds=planned,
                ),
            )
    if done and _is_bye_ahead(entries, done - 1):
        done -= 1
    while done != planned and all(entry.results[done : done + 1].strip() for entry in entries):
        done += 1
        source.warn(
            entries[0].record, msg("every player sits out round {round}, so it counts as over.", round=done)
        )
    return done


def _is_bye_ahead(entries: Sequence[Entry], column: int) -> bool:
    """Whether a round has an allocated bye but no games, while others still wait to be paired in it."""
    if any(any(entry.opponents[column : column + 1]) for entry in entries):
        return False
    return sum(not entry.results[column : column + 1].strip() for entry in entries) > 1


def was_paired(entry: Entry, column: int) -> bool:
    return entry.opponents[column] > 0 or entry.results[column] in "U+"


def infer_first_color(entries: Sequence[Entry], done: int) -> Color | None:
    """Return the initial color that explains the first round with colors (C.04.3, 5.2.5)."""
    for column in range(done):
        paired = (e for e in entries if any(was_paired(e, earlier) for earlier in range(column + 1)))
        for place, entry in enumerate(paired):
            if entry.opponents[column] and entry.colors[column] in "WB":
                color = Color.WHITE if entry.colors[column] == "W" else Color.BLACK
                return color.opposite if place % 2 else color
    return None


def _games(boards: Sequence[tuple[int, str, str, Result, bool]]) -> tuple[Game, ...]:
    """Number the boards, each of which is a sort key, White, Black, the result and whether it is rated."""
    if not boards:
        return ()
    _, white, black, result, rated = zip(*boards, strict=True)
    numbers = range(1, len(boards) + 1)
    return tuple(
        from_columns(Game, len(boards), board=numbers, white=white, black=black, result=result, rated=rated)
    )


class Scoresheet:
    """Reads the rounds in turn, keeping the scores that order the boards and check the points column.

    `entries` are in pairing-number order. Scores are whole ticks, `scale` to a point.
    """

    def __init__(
        self,
        source: Source,
        entries: Sequence[Entry],
        settings: Settings,
        virtual: Sequence[VirtualPoints],
        unknown: Fraction,
    ) -> None:
        self.source, self.entries, self.virtual = source, entries, virtual
        self.row = {entry.rank: row for row, entry in enumerate(entries)}
        points, self.adjustments = settings.points, settings.adjustments
        values = [points.of(outcome) for outcome in PlayerOutcome] + [step.points for step in virtual]
        values += [each.points for each in self.adjustments]
        self.scale = lcm(10, unknown.denominator, *(value.denominator for value in values))
        self.ticks = {outcome: int(points.of(outcome) * self.scale) for outcome in PlayerOutcome}
        self.games = {
            codes: (result, rated, self.ticks[result.outcomes[0]], self.ticks[result.outcomes[1]])
            for codes, (result, rated) in _GAMES.items()
        }
        self.scores = [0] * len(entries)
        self.unknown = int(unknown * self.scale)
        self.before_last = self.scores
        self.ids = [entry.id for entry in entries]
        # The lines turned on their side, round by round, for as many rounds as every line has.
        self.columns = list(
            zip(
                zip(*(entry.opponents for entry in entries), strict=False),
                zip(*(entry.colors for entry in entries), strict=False),
                zip(*(entry.results for entry in entries), strict=False),
                strict=True,
            )
        )

    def read_round(self, number: int, is_last: bool) -> Round:
        entries, ids, row_of, known_games = self.entries, self.ids, self.row.get, self.games.get
        opponents, colors, results = self.columns[number - 1]
        standing = self._pairing_scores(number)
        self.before_last = self.scores
        scores = self.scores = self.scores.copy()
        seated = [False] * len(entries)
        boards, byes = [], []
        for row, rank in enumerate(opponents):
            if seated[row]:
                continue
            if not rank:
                kind = self.bye(entries[row], number)
                scores[row] += self.ticks[kind or PlayerOutcome.ABSENT]
                if kind:
                    byes.append(Bye(ids[row], kind))
                continue
            other = row_of(rank, row)
            if other == row or opponents[other] != entries[row].rank:
                raise self._one_sided(entries[row], number)
            seated[other] = True
            if colors[row] == "W" and colors[other] == "B":
                white, black = row, other
            elif colors[row] == "B" and colors[other] == "W":
                white, black = other, row
            else:
                sides = self._missing_colors(entries[row], entries[other], number)
                white, black = (row, other) if sides == "WB" else (other, row)
            game = known_games((results[white], results[black]))
            if game is None or (game[0] is _PENDING and not is_last):
                raise self._bad_result(entries[row], entries[other], number, is_open=game is not None)
            result, rated, white_ticks, black_ticks = game
            if result is _POSTPONED:
                white_ticks = black_ticks = self.unknown
            scores[white] += white_ticks
            scores[black] += black_ticks
            # Board order (C.04.2, 3.6): the higher score, the lower score, the higher player's number.
            high, low = (row, other) if standing[row] >= standing[other] else (other, row)
            key = (standing[high] * _WIDE + standing[low]) * _WIDE - high
            boards.append((key, ids[white], ids[black], result, rated))
        boards.sort(key=itemgetter(0), reverse=True)
        byes.sort(key=lambda bye: bye.kind is not PlayerOutcome.BYE)
        return Round(number, _games(boards), tuple(byes))

    def bye(self, entry: Entry, number: int) -> PlayerOutcome | None:
        """Return what a cell without an opponent stands for, or None if it is empty."""
        code = entry.results[number - 1]
        if code != " " and code not in BYES:
            raise self.source.error(
                entry.record,
                msg(
                    '{player} has the result "{code}" but no opponent in round {round}. '
                    "Add the opponent, or write U (pairing-allocated bye), F (full point), H (half) or Z "
                    "(none).",
                    player=entry.label,
                    code=code,
                    round=number,
                ),
            )
        return BYES.get(code)

    def requested_byes(self, entry: Entry, done: int, final: int) -> tuple[tuple[int, PlayerOutcome], ...]:
        if len(entry.results) == done:
            return ()
        cells = ((number, self.bye(entry, number)) for number in range(done + 1, len(entry.results) + 1))
        byes = [(number, self._as_requested(entry, number, kind)) for number, kind in cells if kind]
        if any(number > final and kind is not PlayerOutcome.ABSENT for number, kind in byes):
            self.source.warn(
                entry.record,
                msg("{player} has a bye after the last round, which was skipped.", player=entry.label),
            )
        return tuple(bye for bye in byes if bye[0] <= final)

    def _as_requested(self, entry: Entry, number: int, kind: PlayerOutcome) -> PlayerOutcome:
        """Only a pairing allocates a bye, so one that is entered ahead stands for a full-point bye."""
        if kind is not PlayerOutcome.BYE:
            return kind
        ahead = msg(
            "{player} has the allocated bye in round {round}, which has no games yet. "
            "It is read as a full-point bye, and that round is still to be paired.",
            player=entry.label,
            round=number,
        )
        self.source.warn(entry.record, ahead)
        return PlayerOutcome.FULL_BYE

    def check_points(self, rounds: Sequence[Round]) -> None:
        """Compare each points column with the results, allowing for what programs add or leave out."""
        done = len(rounds)
        if any(self.scores) and all(entry.points in ("0", "0.0") for entry in self.entries):
            unfilled = msg("every player has 0 points in columns 81-84, so the results are used instead.")
            self.source.warn(self.entries[0].record, unfilled)
            return
        in_play = bool(rounds and rounds[-1].open_games)
        with_virtual = self._pairing_scores(done + 1)
        adjusted = self._adjusted(self.scores, self.adjustments)
        so_far = self._adjusted(self.scores, (each for each in self.adjustments if each.round <= done))
        parsed: dict[str, Fraction | int] = {}
        is_all_known = set(_UNKNOWN).isdisjoint
        for row, entry in enumerate(self.entries):
            text, score = entry.points, self.scores[row]
            # A game with an unknown result is scored provisionally, at a value of the arbiter's choice.
            if not text or not is_all_known(entry.results):
                continue
            if text not in parsed:
                what = msg("the points of {player}", player=entry.label)
                exact = self.source.signed_points(entry.record, text, what) * self.scale
                parsed[text] = int(exact) if exact.denominator == 1 else exact
            if parsed[text] == score:
                continue
            ahead = [self.bye(entry, n) for n in range(done + 1, len(entry.results) + 1)]
            gains = [self.ticks[kind] if kind else 0 for kind in ahead]
            allowed = [
                base + sum(gains[:n])
                for base in (score, with_virtual[row], adjusted[row], so_far[row], *self._other_totals(row))
                for n in (0, 1, len(gains))
            ]
            if in_play:
                allowed.append(self.before_last[row])
            # The column has one decimal, so finer scores are rounded there.
            if all(abs(Fraction(parsed[text] - value)) * 10 >= self.scale for value in allowed):
                raise self.source.error(
                    entry.record,
                    msg(
                        "{player} has {points} points in columns 81-84, but the results add up to {sum:g}. "
                        'Correct the points or a result, or state the point system in a line such as "162  W '
                        '3.0    D 1.0".',
                        player=entry.label,
                        points=text,
                        sum=adjusted[row] / self.scale,
                    ),
                )

    def _other_totals(self, row: int) -> tuple[int, ...]:
        """Return what else a points column may hold. Only a team event has anything."""
        return ()

    def _adjusted(self, scores: list[int], adjustments: Iterable[Adjustment]) -> list[int]:
        scores = scores.copy()
        for each in adjustments:
            scores[self.row[int(each.player)]] += int(each.points * self.scale)
        return scores

    def _pairing_scores(self, number: int) -> list[int]:
        counted = (each for each in self.adjustments if each.round < number and not each.standings_only)
        scores = self._adjusted(self.scores, counted)
        for step in self.virtual:
            if step.first_round <= number <= step.last_round:
                ticks = int(step.points * self.scale)
                for player_id in step.players:
                    scores[self.row[int(player_id)]] += ticks
        return scores

    def _missing_colors(self, entry: Entry, other: Entry, number: int) -> str:
        """Return colors for a forfeit that lacks them. They count for nothing, but a board needs them."""
        own, theirs = entry.colors[number - 1], other.colors[number - 1]
        if entry.results[number - 1] not in "+-" or (own == theirs and own in "WB"):
            raise self.source.error(
                entry.record,
                msg(
                    "the colors of {player} and {other} on line {line} do not fit in round {round}. "
                    "Give one of them w and the other b.",
                    player=entry.label,
                    other=other.label,
                    line=other.record.line,
                    round=number,
                ),
            )
        return "BW" if own == "B" or theirs == "W" else "WB"

    def _one_sided(self, entry: Entry, number: int) -> InputError:
        fault = self._why_one_sided(entry, number)
        return self.source.error(entry.record, sentences(fault, msg("Correct the opponent.")))

    def _why_one_sided(self, entry: Entry, number: int) -> Message:
        rank = entry.opponents[number - 1]
        game = {"player": entry.label, "rank": rank, "round": number}
        if rank == entry.rank:
            return msg("{player} meets {rank} in round {round}, but that is the player's own number.", **game)
        if rank not in self.row:
            return msg("{player} meets {rank} in round {round}, but no 001 line has that number.", **game)
        other = self.entries[self.row[rank]]
        game |= {"other": other.label, "line": other.record.line}
        if theirs := other.opponents[number - 1]:
            return msg(
                "{player} meets {rank} in round {round}, but {other} on line {line} meets {theirs}.",
                theirs=theirs,
                **game,
            )
        return msg("{player} meets {rank} in round {round}, but {other} on line {line} meets nobody.", **game)

    def _bad_result(self, entry: Entry, other: Entry, number: int, is_open: bool) -> InputError:
        game = {"player": entry.label, "other": other.label, "line": other.record.line, "round": number}
        if is_open:
            fault = msg(
                "the game of {player} and {other} on line {line} in round {round} has no result, "
                "although a later round is paired. Enter the result on both lines.",
                **game,
            )
        else:
            fault = msg(
                "the game of {player} and {other} on line {line} in round {round} has the results "
                '"{own}" and "{theirs}", which do not fit. Correct one of them.',
                own=entry.results[number - 1],
                theirs=other.results[number - 1],
                **game,
            )
        return self.source.error(entry.record, fault)
