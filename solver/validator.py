"""Check a paired round against the hard constraints, before it is saved.

This works from the plain records on purpose. It shares nothing with the solver or with the state that
the solver is given, so that one mistake cannot both make an illegal round and pass it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction

from swissopt.models.acceleration import virtual_points
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Color, Game, Outcome, Round
from swissopt.models.tournament import Tournament

RULES = ("club", "fide-dutch", "us-chess")
_TEXT_COLUMNS = ("club", "federation", "section", "title", "sex", "name")


def validate_round(
    tournament: Tournament,
    round_: Round,
    rules: str,
    field: Collection[str],
    absolute_colors: bool = True,
    color_bound: Fraction | None = None,
) -> list[str]:
    """Return a sentence for each breach in `round_`, and nothing if it is legal.

    `tournament` is the state before the round, and `field` holds the ids that had to be paired. A variant
    of the rules may do without absolute colors, or bound the sum of two opponents' color differences.
    """
    if rules not in RULES:
        raise ValueError(f"The validator knows the rules {' and '.join(RULES)}, not {rules!r}.")
    past = _Past(tournament)
    known = tournament.by_id
    # Any other game is already a breach of attendance, and has no history to judge it by.
    games = [g for g in round_.games if g.white != g.black and g.white in known and g.black in known]
    return [
        *_attendance(past, round_, field),
        *_byes(past, round_, rules),
        *_rematches(past, games),
        *(_colors(past, games) if absolute_colors and rules != "us-chess" else ()),
        *(_color_sums(past, games, color_bound) if color_bound else ()),
        *_kept_apart(past, games),
    ]


class _Past:
    """What each player did in the rounds so far."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.outcomes: dict[str, list[Outcome]] = defaultdict(list)
        self.colors: dict[str, list[Color]] = defaultdict(list)
        for round_ in tournament.rounds:
            for game in round_.games:
                white, black = game.result.outcomes
                self.outcomes[game.white].append(white)
                self.outcomes[game.black].append(black)
                if white.played:
                    self.colors[game.white].append(Color.WHITE)
                    self.colors[game.black].append(Color.BLACK)
            for bye in round_.byes:
                self.outcomes[bye.player].append(bye.kind)
        self.coming = len(tournament.rounds) + 1
        self.virtual: dict[str, Fraction] = defaultdict(Fraction)
        for step in virtual_points(tournament):
            if step.first_round <= self.coming <= step.last_round:
                for player_id in set(step.players):
                    self.virtual[player_id] += step.points

    def name(self, player_id: str) -> str:
        player = self.tournament.by_id.get(player_id)
        return player.name if player else f"The unknown id {player_id!r}"

    def pair(self, game: Game) -> str:
        return f"{self.name(game.white)} and {self.name(game.black)} (board {game.board})"

    def all_outcomes(self, player_id: str) -> list[Outcome]:
        """One outcome for each past round, in no order. A round without a row was an absence."""
        recorded = self.outcomes[player_id]
        return recorded + [Outcome.ABSENT] * (self.coming - 1 - len(recorded))

    def must_have(self, player_id: str) -> Color | None:
        """The color of an absolute preference (C.04.3, 1.7.1)."""
        colors = self.colors[player_id]
        difference = 2 * colors.count(Color.WHITE) - len(colors)
        if abs(difference) >= 2:
            return Color.BLACK if difference > 0 else Color.WHITE
        if len(colors) >= 2 and colors[-1] is colors[-2]:
            return colors[-1].opposite
        return None

    def is_topscorer(self, player_id: str) -> bool:
        settings = self.tournament.settings
        if settings.rounds != self.coming:
            return False
        score = sum(map(settings.points.of, self.all_outcomes(player_id)), self.virtual[player_id])
        return 2 * score > settings.points.win * (self.coming - 1)


def _attendance(past: _Past, round_: Round, field: Collection[str]) -> Iterator[str]:
    paired = Counter(player_id for game in round_.games for player_id in (game.white, game.black))
    paired.update(bye.player for bye in round_.byes if bye.kind is Outcome.BYE)
    excused = Counter(bye.player for bye in round_.byes if bye.kind is not Outcome.BYE)
    expected = set(field)
    for player_id in sorted(expected - paired.keys()):
        yield f"{past.name(player_id)} is not paired."
    for player_id in paired:
        if player_id not in expected:
            yield f"{past.name(player_id)} is paired but does not take part in this round."
    for player_id, times in (paired + excused).items():
        if times > 1:
            yield f"{past.name(player_id)} appears {times} times in the round."


def _byes(past: _Past, round_: Round, rules: str) -> Iterator[str]:
    receivers = [bye.player for bye in round_.byes if bye.kind is Outcome.BYE]
    if len(receivers) > 1:
        yield f"Only one player may get the bye, but these do: {'; '.join(map(past.name, receivers))}."
    for player_id in receivers:
        if reason := _bye_bar(past, player_id, rules):
            yield f"{past.name(player_id)} gets the bye but {reason}."


def _bye_bar(past: _Past, player_id: str, rules: str) -> str | None:
    outcomes = past.all_outcomes(player_id)
    if Outcome.BYE in outcomes:
        return "has already had it"
    if rules == "us-chess":
        return None  # other free points only put a player last in line (28L3)
    if rules == "fide-dutch":
        # FIDE goes by the points scored (C.04.1, 4), and the club rules by the kind of round.
        points = past.tournament.settings.points
        if any(not outcome.played and points.of(outcome) >= points.win for outcome in outcomes):
            return "has scored a win's points without playing"
    elif Outcome.FORFEIT_WIN in outcomes:
        return "has won by forfeit"
    elif Outcome.FULL_BYE in outcomes:
        return "has had a full-point bye"
    return None


def _rematches(past: _Past, games: list[Game]) -> Iterator[str]:
    coming = {(game.white, game.black): game for game in games}
    coming |= {(game.black, game.white): game for game in games}
    for round_ in past.tournament.rounds:
        for earlier in round_.games:
            game = coming.get((earlier.white, earlier.black))
            if game and earlier.result.outcomes[0].played:
                yield f"{past.pair(game)} have already played, in round {round_.number}."


def _colors(past: _Past, games: list[Game]) -> Iterator[str]:
    for game in games:
        white, black = past.must_have(game.white), past.must_have(game.black)
        if white is not None and white is black:
            if not (past.is_topscorer(game.white) or past.is_topscorer(game.black)):
                yield f"{past.pair(game)} must both have {white.title()}."
            continue
        if white is Color.BLACK:
            yield f"{past.name(game.white)} must have Black but has White on board {game.board}."
        if black is Color.WHITE:
            yield f"{past.name(game.black)} must have White but has Black on board {game.board}."


def _color_sums(past: _Past, games: list[Game], bound: Fraction) -> Iterator[str]:
    for game in games:
        colors = past.colors[game.white] + past.colors[game.black]
        if abs(2 * colors.count(Color.WHITE) - len(colors)) >= 2 * bound:
            yield f"{past.pair(game)} have color differences that add up to more than the bound allows."


def _kept_apart(past: _Past, games: list[Game]) -> Iterator[str]:
    # Marking the players, and not trying every rule on every game, keeps many short lists cheap.
    lists: dict[str, set[int]] = defaultdict(set)
    columns: dict[str, str] = {}
    for index, rule in enumerate(past.tournament.settings.keep_apart):
        if rule.strict and rule.holds_in(past.coming):
            for player_id in rule.players:
                lists[player_id].add(index)
            if rule.column:
                columns[fold(rule.column)] = rule.column
    for game in games:
        if lists[game.white] & lists[game.black]:
            yield f"{past.pair(game)} must be kept apart."
        white, black = past.tournament.by_id[game.white], past.tournament.by_id[game.black]
        for column, header in columns.items():
            if _cells(white, column) & _cells(black, column):
                yield f"{past.pair(game)} must be kept apart: they share a value in the column {header!r}."


def _cells(player: Player, column: str) -> set[str]:
    if column in _TEXT_COLUMNS:
        texts = [getattr(player, column)]
    elif column == "tags":
        texts = list(player.tags)
    else:
        texts = [text for header, text in player.other if fold(header) == column]
    return {fold(text) for text in texts} - {""}
