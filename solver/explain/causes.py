"""Put an answer into words: why a game is illegal, worse, or merely later in the order."""

from collections import Counter, defaultdict
from functools import cached_property

from swissopt.models.rounds import Outcome
from swissopt.models.tournament import Tournament
from swissopt.solver.bitsets import first, members
from swissopt.solver.constraints import Fact
from swissopt.solver.dutch import ONE_PAB
from swissopt.solver.explain.audit import Difference
from swissopt.solver.explain.conflicts import Conflict
from swissopt.solver.explain.inquiry import Answer, Inquiry
from swissopt.solver.explain.past import Step, steps_of
from swissopt.solver.explain.words import MOST_NAMES, Reason, listed
from swissopt.solver.paths import Pair

_BYE_BARS = {
    Outcome.BYE: "already had the bye",
    Outcome.FORFEIT_WIN: "won by forfeit",
    Outcome.FULL_BYE: "had a full-point bye",
}


class Causes:
    """Each cause is a clause that can follow "but"."""

    def __init__(self, inquiry: Inquiry, before: Tournament) -> None:
        self.inquiry, self.field, self.before = inquiry, inquiry.field, before

    @cached_property
    def steps(self) -> dict[str, list[Step]]:
        return steps_of(self.before)

    def name(self, player: int) -> str:
        return self.field.players[player].name if self.field.id_of(player) else "the bye"

    def of(self, answer: Answer, asked: Pair | None = None, most: int | None = MOST_NAMES) -> Reason:
        """The cause of an answer other than `paired`. `asked` is the game that was forced."""
        if answer.conflict:
            dearest = min(answer.conflict.facts, key=self._place, default=None)
            rule = dearest.constraint if dearest else self.inquiry.rules.constraints[0]
            return Reason(rule.name, rule.article, self.conflict(answer.conflict, most, then=True))
        assert answer.difference and answer.round
        criterion = answer.difference.criterion
        if criterion is self.inquiry.rules.order:
            text = self._later(answer.difference, asked)
        else:
            text = self._worse(answer.difference, asked)
        return Reason(criterion.name, criterion.article, text)

    def _place(self, fact: Fact) -> int:
        return self.inquiry.rules.constraints.index(fact.constraint)

    def conflict(self, conflict: Conflict, most: int | None = MOST_NAMES, then: bool = False) -> str:
        clauses = self.facts(conflict.facts, most)
        if most is not None and len(clauses) > most:
            clauses = [*clauses[: most - 1], "more of the same"]
        facts = "; ".join(clauses) if len(clauses) > 2 else ", and ".join(clauses)
        if conflict.shortage is None:
            return facts
        needy, scarce = conflict.shortage.needy, conflict.shortage.scarce
        could = "could" if then else "can"
        who = listed(self._names(needy), most)
        if needy == self.field.bye:
            effect = f"nobody {'else ' * then}{could} have the bye"
        elif needy.bit_count() == 1:
            effect = f"{who} {'would have' if then else 'has'} no possible opponent"
        elif scarce:
            others = " or each other" * any(odd.bit_count() > 1 for odd in conflict.shortage.odd_sets)
            effect = (
                f"{who} {could} be paired only with {listed(self._names(scarce), most)}{others}, one too few"
            )
        else:
            effect = f"{who} {could} be paired only with each other, and they are an odd number"
        return f"{'then ' * then}{effect}" + (f": {facts}" if facts else "")

    def _names(self, players: int) -> list[str]:
        return [self.name(player) for player in members(players)]

    def facts(self, facts: tuple[Fact, ...], most: int | None = None) -> list[str]:
        """The facts as clauses, with those about one player or one color together."""
        kinds: dict[str, list[Fact]] = defaultdict(list)
        for fact in facts:
            kinds[fact.constraint.name].append(fact)
        clauses = self._rematches(kinds.pop("no-rematch", []), most)
        colors = kinds.pop("absolute-color", [])
        for color in dict.fromkeys(fact.pool for fact in colors):
            names = [self.name(first(fact.players)) for fact in colors if fact.pool == color]
            both = "both" if len(names) == 2 else "all"
            clauses.append(f"{listed(names, most)} must {both} have {str(color).title()}")
        barred = [first(fact.players) for fact in kinds.pop("one-bye", [])]
        if len(barred) > 2:
            clauses.append(
                f"{listed([self.name(p) for p in barred], most)} have each had a bye or a free point"
            )
        else:
            clauses += [self.bye_bar(player) for player in barred]
        for fact in kinds.pop("keep-apart", []):
            clauses.append(f"the director keeps {listed(self._names(fact.players), most)} apart")
        for fact in (fact for others in kinds.values() for fact in others):
            clauses.append(
                f"the rule {fact.constraint.name} bars {' against '.join(self._names(fact.players))}"
            )
        return clauses

    def _rematches(self, facts: list[Fact], most: int | None) -> list[str]:
        games = [members(fact.players) for fact in facts]
        if len(games) == 1:
            a, b = games[0]
            steps = self.steps[self.field.players[a].id]
            when = [s.round for s in steps if s.opponent == self.field.players[b].id and s.outcome.played]
            return [
                f"{self.name(a)} and {self.name(b)} already played" + f" in round {when[-1]}" * bool(when)
            ]
        clauses = []
        while games:
            ((player, _),) = Counter(p for game in games for p in game).most_common(1)
            opponents = [self.name(sum(game) - player) for game in games if player in game]
            clauses.append(f"{self.name(player)} has already played {listed(opponents, most)}")
            games = [game for game in games if player not in game]
        return clauses

    def bye_bar(self, player: int) -> str:
        steps, points = self.steps[self.field.players[player].id], self.before.settings.points
        by_points = ONE_PAB in self.inquiry.rules.constraints
        for kind, deed in _BYE_BARS.items():
            if kind is Outcome.BYE or not by_points or points.of(kind) >= points.win:
                for step in steps:
                    if step.outcome is kind:
                        return f"{self.name(player)} {deed} in round {step.round}"
        return f"{self.name(player)} has scored a win's points without playing"

    def _worse(self, difference: Difference, asked: Pair | None) -> str:
        criterion, scene = difference.criterion, difference.scene
        paying = {player for game in difference.best.games for player in game}
        new = [game for game in difference.other.games if game not in difference.best.games]
        # The clearest example is the game asked about, and next one whose players do not pay already.
        a, b = min(new, key=lambda game: (game != asked, game[0] in paying, game[1] in paying))
        wanted = self.field.players[a].preference.color
        was = self.name(difference.best.games[0][0]) if difference.best.games else ""
        words = {"a": self.name(a), "b": self.name(b), "color": str(wanted).title(), "instead": was}
        if criterion.pair_fault and scene.inside >> b & 1:
            fault = criterion.pair_fault.format(**words)
            game = "" if (a, b) == asked else f"then {words['a']} would meet {words['b']}, where "
            return f"{game}{fault}, and the rules keep such games to a minimum"
        if criterion.unpaired_fault:
            return self._stranded(difference, asked) or f"then {criterion.unpaired_fault.format(**words)}"
        game = f"{words['a']} against {words['b']}"
        return f"the round would then do worse on the rule {criterion.name}, for example with {game}"

    def _stranded(self, difference: Difference, asked: Pair | None) -> str:
        """Name a player whom the game asked about leaves with no opponent on their score, if there is one."""
        if not (asked and difference.criterion.keeps_groups):
            return ""
        taken, scene = 1 << asked[0] | 1 << asked[1], difference.scene
        paying = {game[0] for game in difference.best.games}
        for player, _ in difference.other.games:
            group = next(group for group in self.field.score_groups if group >> player & 1)
            peers = scene.inside if self.inquiry.rules.bracket_levels else group
            options = self.inquiry.legal[player] & peers
            if player not in (*asked, *paying) and options and not options & ~taken:
                only = "is the only one" if options.bit_count() == 1 else "are the only ones"
                name = self.name(player)
                return (
                    f"{listed(self._names(options))} {only} in the score group whom {name} can still play, "
                    f"so {name} would have to be moved down"
                )
        return ""

    def _later(self, difference: Difference, asked: Pair | None) -> str:
        ours, theirs = dict(difference.best.games), dict(difference.other.games)
        moved_down = members(difference.scene.moved_down)
        equal = "that round is no better on any rule"
        unpaired = [player for player in moved_down if (player in ours) != (player in theirs)]
        if unpaired:
            return f"{equal}, and it passes over {self.name(unpaired[0])}, who moved down and is paired first"
        same_arrivals = all(ours.get(player) == theirs.get(player) for player in moved_down)
        if self.inquiry.rules.bracket_levels and same_arrivals and ours.keys() != theirs.keys():
            return f"{equal}, and it departs further from top half against bottom half"
        chooser = min(player for player in ours if ours[player] != theirs.get(player))
        name, got = self.name(chooser), self.name(ours[chooser])
        if asked and chooser in asked:
            return f"{equal}, and {got} comes earlier in the set order of opponents for {name}"
        instead = self.name(difference.scene.search.partner[chooser])
        return (
            f"{equal}, and {name}, who is paired first, would get {instead} and not {got}, who comes earlier"
        )
