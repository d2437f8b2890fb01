"""Put an answer into words: why a game is illegal, worse, or merely later in the order."""

from collections import Counter, defaultdict
from functools import cached_property

from swissopt.models.rounds import Outcome
from swissopt.models.tournament import Tournament
from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.explain.audit import Difference
from swissopt.solver.explain.conflicts import Conflict
from swissopt.solver.explain.inquiry import Answer, Inquiry
from swissopt.solver.explain.past import Step, steps_of
from swissopt.solver.explain.words import MOST_NAMES, Reason, listed, points
from swissopt.solver.graphs import Pair
from swissopt.solver.rules.constraints import Fact
from swissopt.solver.rules.dutch.criteria import NEXT_BRACKET, ONE_PAB
from swissopt.solver.search.blossom import Shortage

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
        if answer.reason:
            return answer.reason
        if answer.conflict:
            dearest = min(answer.conflict.facts, key=self._place, default=None)
            rule = dearest.constraint if dearest else self.inquiry.rules.constraints[0]
            text, shortage = "", answer.conflict.shortage
            if asked and shortage and shortage.needy.bit_count() == 1 and shortage.needy != self.field.bye:
                text = self._only_left(first(shortage.needy), self.field.everyone | self.field.bye, asked)
            return Reason(rule.name, rule.article, text or self.conflict(answer.conflict, most, then=True))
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
            clauses = [*clauses[: most - 1], "and more"]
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
        elif (needy | scarce) & self.field.bye:
            effect = self._short_of_byes(conflict.shortage, could, most)
        elif scarce:
            others = " or each other" * any(odd.bit_count() > 1 for odd in conflict.shortage.odd_sets)
            effect = (
                f"{who} {could} be paired only with {listed(self._names(scarce), most)}{others}, one too few"
            )
        else:
            effect = f"{who} {could} be paired only with each other, and they are an odd number"
        return f"{'then ' * then}{effect}" + (f": {facts}" if facts else "")

    def _short_of_byes(self, shortage: Shortage, could: str, most: int | None) -> str:
        """The search counts the bye as one more player, which no player would follow."""
        bye = self.field.bye
        who, few = (listed(self._names(p & ~bye), most) for p in (shortage.needy, shortage.scarce))
        among = any((odd & ~bye).bit_count() > 1 for odd in shortage.odd_sets)
        opponents = " or ".join(filter(None, (few, "each other" * among)))
        if not opponents:
            return f"{who} {could} play nobody, and there is only one bye"
        only = f"{who} {could} be paired only with {opponents}"
        if shortage.scarce & bye:
            return f"{only}, and even with the bye one is left over"
        takers = few if bye in shortage.odd_sets else "these players"
        return f"{only}, and only {takers} {could} have the bye, so one is left over"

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

    def _score(self, player: int) -> str:
        return points(self.field.players[player].score)

    def _worse(self, difference: Difference, asked: Pair | None) -> str:
        criterion, scene, field = difference.criterion, difference.scene, self.field
        paying = {player for game in difference.best.games for player in game}
        new = [game for game in difference.other.games if game not in difference.best.games]
        # The clearest example is the game asked about, but a player who drops in both rounds is no example.
        a, b = min(
            new,
            key=lambda game: (
                bool(criterion.unpaired_fault) and game[0] in paying,
                game != asked,
                game[0] in paying,
                game[1] in paying,
            ),
        )
        words = {
            "a": self.name(a),
            "b": self.name(b),
            "color": str(self.inquiry.rules.due(field.players[a]).color).title(),
            "instead": self.name(self.inquiry.best[first(field.bye)]) if field.bye else "",
        }
        if criterion.pair_fault and scene.inside >> b & 1:
            game = "" if (a, b) == asked else f"then {words['a']} would meet {words['b']}, and "
            return f"{game}{criterion.pair_fault.format(**words)}, which the rules avoid where they can"
        about_scores = criterion.keeps_groups or criterion.name == NEXT_BRACKET.name
        if about_scores and (a, b) == asked and field.id_of(b) and not difference.best.cost:
            return (
                f"{words['a']} has {self._score(a)} and {words['b']} has {self._score(b)}, "
                "and the rules pair equal scores first, then the nearest"
            )
        if criterion.unpaired_fault:
            fault = criterion.unpaired_fault.format(**words)
            obvious = f"the bye would go to {words['a']}, although "
            if (a, b) == asked and fault.startswith(obvious):
                return fault.removeprefix(obvious)
            return self._stranded(difference, asked) or f"then {fault}"
        game = f"{words['a']} against {words['b']}"
        return f"then the round would do worse on the rule {criterion.name}, for example with {game}"

    def _stranded(self, difference: Difference, asked: Pair | None) -> str:
        """Name a player whom the game asked about leaves with no opponent on their score, if there is one."""
        if not (asked and difference.criterion.keeps_groups):
            return ""
        scene, partner = difference.scene, difference.scene.search.partner
        for player, _ in difference.other.games:
            peers = scene.inside
            if not self.inquiry.rules.bracket_levels:
                group = next(group for group in self.field.score_groups if group >> player & 1)
                peers = group | set_of(p for p in range(first(group)) if partner[p] >= first(group))
            stays = peers >> self.inquiry.best[player] & 1
            if stays and (text := self._only_left(player, peers, asked, " in the group")):
                return f"{text}, so {self.name(player)} would have to move down"
        return ""

    def _only_left(self, player: int, peers: int, asked: Pair, where: str = "") -> str:
        """Say so if the game asked about takes every opponent that a third player has among some peers."""
        options = self.inquiry.legal[player] & peers
        if player in asked or not options or options & (self.field.bye | ~set_of(asked)):
            return ""
        met = {step.opponent for step in self.steps[self.field.players[player].id] if step.outcome.played}
        barred = members(peers & self.field.everyone & ~options & ~(1 << player))
        fresh = all(self.field.id_of(other) in met for other in barred)
        only = "is the only one" if options.bit_count() == 1 else "are the only ones"
        verb = "has not played" if fresh else "may play"
        return f"{listed(self._names(options))} {only} left{where} whom {self.name(player)} {verb}"

    def chooser(self, difference: Difference) -> int | None:
        """The player whose order of opponents separates two equal rounds, unless something earlier does."""
        ours, theirs = dict(difference.best.games), dict(difference.other.games)
        moved_down = members(difference.scene.moved_down)
        if any((player in ours) != (player in theirs) for player in moved_down):
            return None
        same_arrivals = all(ours.get(player) == theirs.get(player) for player in moved_down)
        if self.inquiry.rules.bracket_levels and same_arrivals and ours.keys() != theirs.keys():
            return None
        return min(player for player in ours if ours[player] != theirs.get(player))

    def _later(self, difference: Difference, asked: Pair | None) -> str:
        scene, equal = difference.scene, "is no better"
        if self.inquiry.rules.bracket_levels:  # the brackets below were not compared, and may gain
            equal += f" for the group on {self._score(members(scene.inside)[-1])}"
        ours, theirs = dict(difference.best.games), dict(difference.other.games)
        if (chooser := self.chooser(difference)) is not None:
            got, instead = self.name(ours[chooser]), self.name(scene.search.partner[chooser])
            if asked and chooser in asked:
                return f"that {equal}, and the rules try {got} before {instead} for {self.name(chooser)}"
            change = f"{self.name(chooser)} would get {instead} in place of {got}"
            return f"then {change}, which {equal}, and the rules try {got} first"
        for player in members(scene.moved_down):
            if player in ours and player not in theirs:
                return f"that {equal}, and {self.name(player)}, who was moved down, is paired first"
        return f"that {equal}, and needs a swap between its halves that the rules try only later"
