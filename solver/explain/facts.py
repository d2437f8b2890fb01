"""Put a conflict into words: the facts that bar games, and whom they leave without an opponent."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from swissopt.models.messages import Message, joined, msg
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.tournament import Tournament
from swissopt.solver.bitsets import first, members
from swissopt.solver.explain.conflicts import Conflict
from swissopt.solver.explain.inquiry import Inquiry
from swissopt.solver.explain.past import PastRound, past_rounds
from swissopt.solver.explain.words import MOST_NAMES, chained, color_name, listed
from swissopt.solver.rules.constraints import Fact
from swissopt.solver.rules.dutch.criteria import ONE_PAB
from swissopt.solver.search.blossom import Shortage


class Facts:
    """Players are numbered as in the inquiry's field. `most` limits the names in any one list."""

    def __init__(self, inquiry: Inquiry, before: Tournament) -> None:
        self.inquiry, self.field, self.before = inquiry, inquiry.field, before

    @cached_property
    def past(self) -> dict[str, list[PastRound]]:
        return past_rounds(self.before)

    def name(self, player: int) -> str | Message:
        return self.field.players[player].name if self.field.id_of(player) else msg("the bye")

    def names(self, players: int, most: int | None = MOST_NAMES) -> Message:
        return listed([self.name(player) for player in members(players)], most)

    def ids(self, *players: int) -> tuple[str, ...]:
        """Return the ids of these players, each once and without the bye."""
        return tuple(filter(None, map(self.field.id_of, dict.fromkeys(players))))

    def conflict(self, conflict: Conflict, most: int | None = MOST_NAMES, supposed: bool = False) -> Message:
        """`supposed` is for a conflict that a game would cause, as against one that the round has."""
        clauses = self.facts(conflict.facts, most)
        if most is not None and len(clauses) > most:
            clauses = [*clauses[: most - 1], msg("and more")]
        facts = joined(clauses, "; ") if len(clauses) > 2 else chained(clauses)
        if conflict.shortage is None:
            return facts
        effect = self._shortage(conflict.shortage, most, supposed)
        return msg("{effect}: {facts}", effect=effect, facts=facts) if clauses else effect

    def _shortage(self, shortage: Shortage, most: int | None, supposed: bool) -> Message:
        # The search counts the bye as one more player, which no player would follow.
        bye = self.field.bye
        if shortage.needy == bye:
            return msg("nobody else could have the bye") if supposed else msg("Nobody can have the bye")
        who = self.names(shortage.needy & ~bye, most)
        if shortage.needy.bit_count() == 1:
            if supposed:
                return msg("{name} would have no possible opponent", name=who)
            return msg("{name} has no possible opponent", name=who)
        opponents = self._opponents_left(shortage, most)
        if opponents is None:
            if supposed:
                return msg("{names} could play nobody, and there is only one bye", names=who)
            return msg("{names} can play nobody, and there is only one bye", names=who)
        if supposed:
            limit = msg("{names} could be paired only with {opponents}", names=who, opponents=opponents)
        else:
            limit = msg("{names} can be paired only with {opponents}", names=who, opponents=opponents)
        if shortage.scarce & bye:
            return msg("{limit}, and even with the bye one is left over", limit=limit)
        if shortage.needy & bye:
            takers = self.names(shortage.scarce, most) if bye in shortage.odd_sets else msg("these players")
            values = {"limit": limit, "names": takers}
            if supposed:
                return msg("{limit}, and only {names} could have the bye, so one is left over", **values)
            return msg("{limit}, and only {names} can have the bye, so one is left over", **values)
        if shortage.scarce:
            return msg("{limit}, one too few", limit=limit)
        return msg("{limit}, and they are an odd number", limit=limit)

    def _opponents_left(self, shortage: Shortage, most: int | None) -> Message | None:
        bye = self.field.bye
        each_other = any((odd & ~bye).bit_count() > 1 for odd in shortage.odd_sets)
        if not shortage.scarce & ~bye:
            return msg("each other") if each_other else None
        few = self.names(shortage.scarce & ~bye, most)
        return msg("{names} or each other", names=few) if each_other else few

    def facts(self, facts: Sequence[Fact], most: int | None = None) -> list[Message]:
        """Return the facts as clauses, with those about one player or one color together."""
        by_rule: dict[str, list[Fact]] = defaultdict(list)
        for fact in facts:
            by_rule[fact.constraint.name].append(fact)
        clauses = self._rematches(by_rule.pop("no-rematch", []), most)
        clauses += self._colors(by_rule.pop("absolute-color", []), most)
        clauses += self._byes(by_rule.pop("one-bye", []), most)
        for fact in by_rule.pop("keep-apart", []):
            clauses.append(msg("the director keeps {names} apart", names=self.names(fact.players, most)))
        for fact in (fact for others in by_rule.values() for fact in others):
            a, *others = map(self.name, members(fact.players))
            rule = fact.constraint.name
            clauses.append(
                msg("the rule {rule} bars {a} against {b}", rule=rule, a=a, b=listed(others, most))
            )
        return clauses

    def _rematches(self, facts: list[Fact], most: int | None) -> list[Message]:
        games = [members(fact.players) for fact in facts]
        if len(games) == 1:
            a, b = (self.field.players[player] for player in games[0])
            when = [past.round for past in self.past[a.id] if past.opponent == b.id and past.outcome.played]
            if when:
                return [
                    msg("{a} and {b} already played in round {round}", a=a.name, b=b.name, round=when[-1])
                ]
            return [msg("{a} and {b} already played", a=a.name, b=b.name)]
        clauses = []
        while games:
            ((player, _),) = Counter(p for game in games for p in game).most_common(1)
            opponents = listed([self.name(sum(game) - player) for game in games if player in game], most)
            clauses.append(msg("{name} has already played {names}", name=self.name(player), names=opponents))
            games = [game for game in games if player not in game]
        return clauses

    def _colors(self, facts: list[Fact], most: int | None) -> list[Message]:
        clauses = []
        for color in dict.fromkeys(fact.pool for fact in facts if fact.pool):
            names = [self.name(first(fact.players)) for fact in facts if fact.pool == color]
            values = {"names": listed(names, most), "color": color_name(color)}
            if len(names) == 2:
                clauses.append(msg("{names} must both have {color}", **values))
            else:
                clauses.append(msg("{names} must all have {color}", **values))
        return clauses

    def _byes(self, facts: list[Fact], most: int | None) -> list[Message]:
        barred = [first(fact.players) for fact in facts]
        if len(barred) <= 2:
            return [self._free_point(player) for player in barred]
        names = listed([self.name(player) for player in barred], most)
        return [msg("{names} have each had a bye or a free point", names=names)]

    def _free_point(self, player: int) -> Message:
        """Say which earlier round keeps a player from the bye."""
        state, points = self.field.players[player], self.before.settings.points
        goes_by_points = ONE_PAB in self.inquiry.rules.constraints
        first_round = {
            past.outcome: past.round
            for past in reversed(self.past[state.id])
            if past.outcome is PlayerOutcome.BYE
            or not goes_by_points
            or points.of(past.outcome) >= points.win
        }
        if number := first_round.get(PlayerOutcome.BYE):
            return msg("{name} already had the bye in round {round}", name=state.name, round=number)
        if number := first_round.get(PlayerOutcome.FORFEIT_WIN):
            return msg("{name} won by forfeit in round {round}", name=state.name, round=number)
        if number := first_round.get(PlayerOutcome.FULL_BYE):
            return msg("{name} had a full-point bye in round {round}", name=state.name, round=number)
        return msg("{name} has scored a win's points without playing", name=state.name)
