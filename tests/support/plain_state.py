"""Each player's state before the next round, read from the records in plain loops."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from math import ceil

from swissopt.models.rounds import PlayerOutcome

NONE, MILD, STRONG, ABSOLUTE = range(4)
OTHER = {"W": "B", "B": "W"}


@dataclass(eq=False)
class Plain:
    id: str
    pairing_number: int
    rating: int | None
    color_number: int = 0
    points: Fraction = Fraction(0)
    score: Fraction = Fraction(0)  # with the virtual points of the coming round
    colors: str = ""
    opponents: set = field(default_factory=set)
    floats: list = field(default_factory=list)  # "", "down" or "up" for each round
    unplayed: list = field(default_factory=list)  # the outcome of each round without a played game
    was_paired: bool = False
    topscorer: bool = False
    late: bool = False

    @property
    def difference(self):
        return self.colors.count("W") - self.colors.count("B")

    @property
    def preference(self):
        """The color wanted and how strongly, by the first row that fits in C.04.3, 1.7."""
        if not self.colors:
            return None, NONE
        played_less = "W" if self.difference < 0 else "B"
        if abs(self.difference) >= 2:
            return played_less, ABSOLUTE
        if len(self.colors) >= 2 and self.colors[-1] == self.colors[-2]:
            return OTHER[self.colors[-1]], ABSOLUTE
        if abs(self.difference) == 1:
            return played_less, STRONG
        return OTHER[self.colors[-1]], MILD


def plain_field(tournament):
    """The ids to be paired next, by pairing number. One house player evens out an odd field."""
    number = len(tournament.rounds) + 1
    present = [
        p
        for p in tournament.seeding
        if p.first_round <= number <= (p.last_round or number) and number not in dict(p.byes)
    ]
    house = [p.id for p in present if p.house]
    spare = house[1:] if (len(present) - len(house)) % 2 else house
    return [p.id for p in present if p.id not in spare]


def plain_state(tournament):
    """The players to be paired, in rank order."""
    points, done = tournament.settings.points, len(tournament.rounds)
    states = {p.id: Plain(p.id, n, p.rating) for n, p in enumerate(tournament.seeding, start=1)}
    for round_ in tournament.rounds:
        virtual = _virtual(tournament, round_.number)
        before = {p.id: p.points + virtual.get(p.id, 0) for p in states.values()}
        rows = {bye.player: (bye.kind, None, None) for bye in round_.byes}
        for game in round_.games:
            rows[game.white] = (game.result.outcomes[0], game.black, "W")
            rows[game.black] = (game.result.outcomes[1], game.white, "B")
        for state in states.values():
            outcome, opponent, color = rows.get(state.id, (PlayerOutcome.ABSENT, None, None))
            state.points += points.of(outcome)
            if opponent is not None or outcome is PlayerOutcome.BYE:
                state.was_paired = True
            if outcome in (PlayerOutcome.WIN, PlayerOutcome.DRAW, PlayerOutcome.LOSS):
                state.colors += color
                state.opponents.add(opponent)
                own, other = before[state.id], before[opponent]
                state.floats.append("down" if own > other else "up" if own < other else "")
            else:
                state.unplayed.append(outcome)
                down = outcome is PlayerOutcome.BYE or points.of(outcome) > points.loss
                state.floats.append("down" if down else "")

    chosen = set(plain_field(tournament))
    virtual = _virtual(tournament, done + 1)
    numbered = [state for state in states.values() if state.was_paired or state.id in chosen]
    for number, state in enumerate(numbered, start=1):
        state.color_number = number
        state.score = state.points + virtual.get(state.id, 0)
        state.topscorer = tournament.settings.rounds == done + 1 and state.score > points.win * done / 2
        state.late = not state.was_paired if done else tournament.by_id[state.id].late
    return sorted((s for s in numbered if s.id in chosen), key=lambda s: (-s.score, s.pairing_number))


def separated_pairs(tournament, strict):
    """The pairs of ids, as frozensets, that a list or a text column keeps apart in the next round."""
    number = len(tournament.rounds) + 1
    chosen = [tournament.by_id[player_id] for player_id in plain_field(tournament)]
    pairs = set()
    for rule in tournament.settings.keep_apart:
        if rule.strict != strict or not rule.first_round <= number <= (rule.last_round or number):
            continue
        for a, b in combinations(chosen, 2):
            cell_a, cell_b = (getattr(p, rule.column).lower() if rule.column else "" for p in (a, b))
            if (a.id in rule.players and b.id in rule.players) or (cell_a and cell_a == cell_b):
                pairs.add(frozenset((a.id, b.id)))
    return pairs


def _virtual(tournament, number):
    settings, virtual = tournament.settings, {}
    for step in settings.virtual_points:
        if step.first_round <= number <= step.last_round:
            for player_id in step.players:
                virtual[player_id] = virtual.get(player_id, 0) + step.points
    if settings.virtual_points or settings.acceleration != "baku":
        return virtual
    accelerated = ceil(settings.rounds / 2)
    if number > accelerated:
        return {}
    value = settings.points.win if number <= ceil(accelerated / 2) else settings.points.win / 2
    return {p.id: value for p in group_a(tournament)}


def group_a(tournament):
    """Everybody down to the player who ends the top half of those paired in round 1."""
    if tournament.rounds:
        first = tournament.rounds[0]
        paired = {side for game in first.games for side in (game.white, game.black)}
        paired |= {bye.player for bye in first.byes if bye.kind == "bye"}
    else:
        paired = {p.id for p in tournament.players if p.is_entered(1) and 1 not in dict(p.byes)}
    starters = [p for p in tournament.seeding if p.id in paired and not p.house]
    top = starters[: 2 * ceil(len(starters) / 4)]
    return tournament.seeding[: tournament.seeding.index(top[-1]) + 1] if top else ()
