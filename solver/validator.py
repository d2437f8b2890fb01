"""Check a paired round against the hard constraints, before it is saved.

This works from the plain records, the settings and the system's `Rulebook` on purpose. It reads neither the
rule set that paired the round nor the state that the solver is given, so that one mistake cannot both make
an illegal round and pass it. The exception is a criterion that a rules file hardens, which has no other
definition.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from swissopt.models.acceleration import virtual_points
from swissopt.models.bulk import uncollected
from swissopt.models.entries import players_to_pair
from swissopt.models.messages import Message, all_of, joined, msg
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import Points, Settings
from swissopt.models.tournament import Tournament
from swissopt.solver.bitsets import members
from swissopt.solver.field import Field
from swissopt.solver.rules.criteria import Criterion, unsearched
from swissopt.solver.rules.rule_sets import ALL_OFFERS
from swissopt.solver.rules.variants import hardened_criteria

_TEXT_COLUMNS = ("club", "federation", "section", "title", "sex", "name")
_NO_BOARD = 0  # the number of a board that is fixed by hand, before the round is paired
_PLAYED = frozenset(result for result in Result if result.outcomes[0].played)

ByeBar = Callable[[object, list[PlayerOutcome], Points], Message | None]


def by_kind_of_round(name: object, outcomes: list[PlayerOutcome], points: Points) -> Message | None:
    if PlayerOutcome.FORFEIT_WIN in outcomes:
        return msg("{name} gets the bye but has won by forfeit.", name=name)
    if PlayerOutcome.FULL_BYE in outcomes:
        return msg("{name} gets the bye but has had a full-point bye.", name=name)
    return None


def _by_points_scored(name: object, outcomes: list[PlayerOutcome], points: Points) -> Message | None:
    if any(not outcome.played and points.of(outcome) >= points.win for outcome in outcomes):
        return msg("{name} gets the bye but has scored a win's points without playing.", name=name)
    return None


class Rulebook(NamedTuple):
    """The hard rules on which rulebooks differ. The defaults are FIDE's basic ones (C.04.1).

    A system states them here a second time on purpose, apart from the constraints that the solver is given.
    """

    bye_bar: ByeBar | None = _by_points_scored  # what bars the bye, apart from having had it
    absolute_colors: bool = True
    topscorer_exception: bool = True  # the final round may deny an absolute preference on a leader's board
    color_bound: Fraction | None = None


@uncollected()
def validate_round(
    before: Tournament, round_: Round, field: Collection[str], rulebook: Rulebook
) -> list[Message]:
    """Return a sentence for each hard rule that a Swiss round breaks, and nothing if it is legal.

    `before` is the section before that round, and `field` holds the ids that had to be paired.
    """
    past, rules, known = _Past(before), _varied(rulebook, before.settings), before.by_id
    # Any other game is already a breach of attendance, and has no history to judge it by.
    games = [g for g in round_.games if g.white != g.black and g.white in known and g.black in known]
    byes = [bye.player for bye in round_.byes if bye.kind is PlayerOutcome.BYE]
    return [
        *_attendance(past, round_, field),
        *_byes(past, byes, rules.bye_bar),
        *_rematches(past, games),
        *(_colors(past, games, rules.topscorer_exception) if rules.absolute_colors else ()),
        *(_color_sums(past, games, rules.color_bound) if rules.color_bound else ()),
        *_kept_apart(past, games),
        *_hardened(past, games, [player for player in byes if player in known], field),
    ]


def validate_board(before: Tournament, white: str, black: str | None, rulebook: Rulebook) -> list[Message]:
    """Return the hard rules that one game, or with None for `black` the bye, would break if played next."""
    number = len(before.rounds) + 1
    if black is None:
        return validate_round(before, Round(number, byes=(Bye(white),)), [white], rulebook)
    return validate_round(before, Round(number, (Game(_NO_BOARD, white, black),)), [white, black], rulebook)


def _varied(rules: Rulebook, settings: Settings) -> Rulebook:
    variant = settings.variant
    if variant is None:
        return rules
    if variant.color_bound:
        return rules._replace(absolute_colors=False, color_bound=variant.color_bound)
    return rules._replace(
        absolute_colors=rules.absolute_colors and "absolute-color" not in variant.drop,
        color_bound=None if "color-bound" in variant.drop else rules.color_bound,
    )


class _Past:
    """What each player did in the rounds so far."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.played = [[g for g in round_.games if g.result in _PLAYED] for round_ in tournament.rounds]
        self.colors = colors = dict.fromkeys(tournament.by_id, "")  # oldest first, such as "WBW"
        for games in self.played:
            for game in games:
                colors[game.white] += "W"
                colors[game.black] += "B"
        self.coming = len(tournament.rounds) + 1
        self.virtual: dict[str, Fraction] = defaultdict(Fraction)
        for step in virtual_points(tournament):
            if step.first_round <= self.coming <= step.last_round:
                for player_id in set(step.players):
                    self.virtual[player_id] += step.points
        for each in tournament.settings.adjustments:
            if each.round < self.coming and not each.standings_only:
                self.virtual[each.player] += each.points

    def name(self, player_id: str) -> Message | str:
        player = self.tournament.by_id.get(player_id)
        return player.name if player else msg("The unknown id {id!r}", id=player_id)

    def pair(self, game: Game) -> Message:
        names = all_of([self.name(game.white), self.name(game.black)])
        return (
            names
            if game.board == _NO_BOARD
            else msg("{names} (board {board})", names=names, board=game.board)
        )

    @cached_property
    def _seats(self) -> list[tuple[dict[str, Result], dict[str, Result], dict[str, PlayerOutcome]]]:
        """For each round, the results by White's id and by Black's, and the byes."""
        return [
            (
                {game.white: game.result for game in round_.games},
                {game.black: game.result for game in round_.games},
                {bye.player: bye.kind for bye in round_.byes},
            )
            for round_ in self.tournament.rounds
        ]

    def all_outcomes(self, player_id: str) -> list[PlayerOutcome]:
        """One outcome for each past round. A round without a row was an absence."""
        outcomes = []
        for whites, blacks, byes in self._seats:
            if player_id in whites:
                outcomes.append(whites[player_id].outcomes[0])
            elif player_id in blacks:
                outcomes.append(blacks[player_id].outcomes[1])
            else:
                outcomes.append(byes.get(player_id, PlayerOutcome.ABSENT))
        return outcomes

    def is_topscorer(self, player_id: str) -> bool:
        settings = self.tournament.settings
        if settings.rounds != self.coming:
            return False
        score = sum(map(settings.points.of, self.all_outcomes(player_id)), self.virtual[player_id])
        return 2 * score > settings.points.win * (self.coming - 1)


def _attendance(past: _Past, round_: Round, field: Collection[str]) -> Iterator[Message]:
    paired = [player_id for game in round_.games for player_id in (game.white, game.black)]
    paired += [bye.player for bye in round_.byes if bye.kind is PlayerOutcome.BYE]
    excused = [bye.player for bye in round_.byes if bye.kind is not PlayerOutcome.BYE]
    expected = set(field)
    for player_id in sorted(expected.difference(paired)):
        yield msg("{name} is not paired.", name=past.name(player_id))
    for player_id in dict.fromkeys(paired):
        if player_id not in expected:
            yield msg("{name} is paired but does not take part in this round.", name=past.name(player_id))
    for player_id, times in Counter(paired + excused).items():
        if times > 1:
            yield msg("{name} appears {times} times in the round.", name=past.name(player_id), times=times)


def _byes(past: _Past, receivers: list[str], bar: ByeBar | None) -> Iterator[Message]:
    if len(receivers) > 1:
        names = joined(map(past.name, receivers), "; ")
        yield msg("Only one player may get the bye, but these do: {names}.", names=names)
    for player_id in receivers:
        name, outcomes = past.name(player_id), past.all_outcomes(player_id)
        if PlayerOutcome.BYE in outcomes:
            yield msg("{name} gets the bye but has already had it.", name=name)
        elif bar and (breach := bar(name, outcomes, past.tournament.settings.points)):
            yield breach


def _rematches(past: _Past, games: list[Game]) -> Iterator[Message]:
    coming = {(game.white, game.black): game for game in games}
    coming |= {(game.black, game.white): game for game in games}
    for round_, played in zip(past.tournament.rounds, past.played, strict=True):
        for earlier in played:
            if game := coming.get((earlier.white, earlier.black)):
                yield msg(
                    "{pair} have already played, in round {round}.", pair=past.pair(game), round=round_.number
                )


def _must_have(colors: str) -> Color | None:
    """The color of an absolute preference (C.04.3, 1.7.1)."""
    difference = 2 * colors.count("W") - len(colors)
    if abs(difference) >= 2:
        return Color.BLACK if difference > 0 else Color.WHITE
    if colors.endswith("WW"):
        return Color.BLACK
    return Color.WHITE if colors.endswith("BB") else None


def _colors(past: _Past, games: list[Game], topscorer_exception: bool) -> Iterator[Message]:
    must_have = {colors: _must_have(colors) for colors in set(past.colors.values())}
    for game in games:
        white, black = must_have[past.colors[game.white]], must_have[past.colors[game.black]]
        if white is black:
            if white and not (topscorer_exception and any(map(past.is_topscorer, (game.white, game.black)))):
                yield _both_must_have(past.pair(game), white)
            continue
        if white is Color.BLACK:
            yield _denied_black(past.name(game.white), game.board)
        if black is Color.WHITE:
            yield _denied_white(past.name(game.black), game.board)


def _both_must_have(pair: Message, color: Color) -> Message:
    if color is Color.WHITE:
        return msg("{pair} must both have White.", pair=pair)
    return msg("{pair} must both have Black.", pair=pair)


def _denied_black(name: object, board: int) -> Message:
    if board == _NO_BOARD:
        return msg("{name} must have Black but has White.", name=name)
    return msg("{name} must have Black but has White on board {board}.", name=name, board=board)


def _denied_white(name: object, board: int) -> Message:
    if board == _NO_BOARD:
        return msg("{name} must have White but has Black.", name=name)
    return msg("{name} must have White but has Black on board {board}.", name=name, board=board)


def _color_sums(past: _Past, games: list[Game], bound: Fraction) -> Iterator[Message]:
    for game in games:
        colors = past.colors[game.white] + past.colors[game.black]
        if abs(2 * colors.count("W") - len(colors)) >= 2 * bound:
            yield msg(
                "{pair} have color differences that add up to more than the bound allows.",
                pair=past.pair(game),
            )


def _kept_apart(past: _Past, games: list[Game]) -> Iterator[Message]:
    # Marking the players, and not trying every rule on every game, keeps many short lists cheap.
    lists: dict[str, set[int]] = defaultdict(set)
    columns: dict[str, str] = {}
    for index, rule in enumerate(past.tournament.settings.keep_apart):
        if rule.strict and rule.holds_in(past.coming):
            for player_id in rule.players:
                lists[player_id].add(index)
            if rule.column:
                columns[fold(rule.column)] = rule.column
    if not lists and not columns:
        return
    for game in games:
        if lists[game.white] & lists[game.black]:
            yield msg("{pair} must be kept apart.", pair=past.pair(game))
        white, black = past.tournament.by_id[game.white], past.tournament.by_id[game.black]
        for column, header in columns.items():
            if _cells(white, column) & _cells(black, column):
                yield msg(
                    "{pair} must be kept apart: they share a value in the column {column!r}.",
                    pair=past.pair(game),
                    column=header,
                )


def _cells(player: Player, column: str) -> set[str]:
    if column in _TEXT_COLUMNS:
        texts = [getattr(player, column)]
    elif column == "tags":
        texts = list(player.tags)
    elif column == "table" and player.table:
        texts = [str(player.table)]
    else:
        texts = [text for header, text in player.other if fold(header) == column]
    return {fold(text) for text in texts} - {""}


def _hardened(past: _Past, games: list[Game], byes: list[str], field: Collection[str]) -> Iterator[Message]:
    variant = past.tournament.settings.variant
    if variant is None or not variant.harden:
        return
    from swissopt.models.features import position_of  # which loads numpy

    seated = {*byes, *(player for game in games for player in (game.white, game.black))}
    present = {*players_to_pair(past.tournament), *seated}
    position = position_of(past.tournament, present)
    for criterion in hardened_criteria(variant, ALL_OFFERS):
        among = _judged_among(past, criterion, games, set(field), present)
        if among is None:
            continue
        judged = Field(position.among(among))
        kinds = unsearched(judged).kinds(criterion.reads)
        traits = {judged.id_of(player): kind for kind, players in kinds for player in members(players)}
        for game in games:
            if (
                game.white in traits
                and game.black in traits
                and criterion.cost(traits[game.white], traits[game.black])
            ):
                yield msg(
                    "{pair} may not meet under the hard rule {rule}.",
                    pair=past.pair(game),
                    rule=criterion.name,
                )
        for player in byes:
            if criterion.cost(traits.get(player), None):
                yield msg(
                    "{name} may not have the bye under the hard rule {rule}.",
                    name=past.name(player),
                    rule=criterion.name,
                )


def _judged_among(
    past: _Past, criterion: Criterion, games: list[Game], field: set[str], present: set[str]
) -> set[str] | None:
    """The players among whom a hardened criterion is judged, or None if they cannot be known.

    A player's half and height depend on who else was being paired. The solver pairs everybody who is not
    on a fixed board, but a repair pairs a part of the field that no record names.
    """
    if not {"half", "height"} & {*criterion.reads} or any(game.board == _NO_BOARD for game in games):
        return present
    fixed = [board for board in past.tournament.settings.fixed if board.round == past.coming]
    rest = present.difference(*((board.white, board.black) for board in fixed))
    return rest if rest <= field else None
