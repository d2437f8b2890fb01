"""Check each step of an opponent's reason against a position whose rounds have all been listed."""

from itertools import product

from support.plain_state import MILD

from swissopt.models.messages import Joined, Message


def messages_in(value):
    """A message, and all the messages that it is made of."""
    if isinstance(value, Message):
        yield value
    if isinstance(value, Message | Joined):
        for part in value.values.values() if isinstance(value, Message) else value.parts:
            yield from messages_in(part)


class StepChecker:
    """The steps that one player is told. Each method checks a kind of step, and is named for it."""

    def __init__(self, brute, player):
        self.brute, self.field, self.player = brute, brute.field, player
        self.partner = {one: sum(game) - one for game in brute.best for one in game}
        self.group = self.group_of(player)
        self.inside = [one for one in self.group if self.partner[one] in self.group]
        self.top = [one for one in self.inside if one < self.partner[one]]
        bottom = [one for one in self.inside if one not in self.top]
        self.natural = dict(zip(self.top + bottom, bottom + self.top, strict=True))

    def check(self, step):
        getattr(self, step.kind.replace("-", "_"))(step, step.facts)

    def group_of(self, player):
        return [one for one in self.field.ranks if self.field.group[one] == self.field.group[player]]

    def numbers(self, ids):
        return [self.brute.ids.index(one) for one in ids]

    def place_in_group(self, step, facts):
        assert (facts["place"], facts["group_size"]) == (self.group.index(self.player) + 1, len(self.group))
        assert facts["score"] == self.field.players[self.player].score

    def usual_game(self, step, facts):
        """Arrivals take the first of the group, an odd one leaves from its end, and the halves meet."""
        player, usual = self.numbers(step.players)
        playing = [one for one in self.group_of(player) if self.partner[one] != self.brute.bye]
        arrivals = sorted(self.partner[one] for one in playing if self.partner[one] < self.group_of(one)[0])
        rest = playing[len(arrivals) :]
        games = [
            *zip(arrivals, playing, strict=False),
            *zip(rest[: len(rest) // 2], rest[len(rest) // 2 :], strict=False),
        ]
        assert (min(player, usual), max(player, usual)) in games

    def not_counted(self, step, facts):
        assert set(self.numbers(step.players)) == set(self.group) - set(self.inside)

    def halves(self, step, facts):
        assert self.numbers([facts["natural"]]) == [self.natural[self.player]]
        assert set(self.numbers(facts["exchanged"])) == set(self.top) ^ set(self.inside[: len(self.top)])

    def left_over(self, step, facts):
        (last,) = self.numbers(step.players)
        playing = [one for one in self.group_of(last) if self.partner[one] != self.brute.bye]
        assert last == playing[-1]
        assert sum(self.partner[one] >= self.group_of(last)[0] for one in playing) % 2

    def moved_down(self, step, facts):
        (mover,) = self.numbers(step.players)
        assert facts["score"] == self.field.players[mover].score
        assert self.partner[mover] > self.group_of(mover)[-1]

    def barred(self, step, facts):
        assert facts["bars"]
        for rule, ids in facts["bars"]:
            players = sorted(self.numbers(ids))
            if rule == "absolute-color":
                assert self.brute.must_have(players[0])
            else:
                assert self.brute.is_true(rule, players + [self.brute.bye] * (rule == "one-bye"), None)
        self._question(step, facts, "illegal")

    def strands_others(self, step, facts):
        assert self._question(step, facts, "illegal")

    def worse(self, step, facts):
        assert self._question(step, facts, "worse")

    def later(self, step, facts):
        assert self._question(step, facts, "later")

    def _question(self, step, facts, verdict):
        """Answer what the step supposes by listing rounds. Return whether it supposes anything."""
        if "supposed" in facts:
            asked = facts["supposed"]
            games = {self.brute.game(asked["player"], other) for other in asked["others"]}
            rounds = [round_ for round_ in self.brute.rounds if round_ & games]
        elif "halves" in facts:
            games = {self.brute.game(*game) for game in product(*facts["halves"])}
            rounds = [round_ for round_ in self.brute.rounds if len(round_ & games) == len(self.top)]
        else:
            return False
        other = self.brute.best_of(rounds)
        assert (other is None) == (verdict == "illegal")
        if other:
            assert self.brute.judge(other) == (verdict, step.rule)
            self._links(step, other)
        if "game" in facts:
            assert (
                self.brute.game(*facts["game"], *[None] * (2 - len(facts["game"]))) in other - self.brute.best
            )
        if "got" in facts:
            assert self.brute.game(facts["player"], facts["got"]) in self.brute.best
            assert self.brute.game(facts["player"], facts["instead"]) in other
        return True

    def _links(self, step, other):
        """The games and the count of colors that lead up to a fault are those of the supposed round."""
        partner = {one: sum(game) - one for game in other for one in game}
        for message in messages_in(step.message):
            values = message.values
            who = {key: self.brute.ids.index(name.id) for key, name in values.items() if hasattr(name, "id")}
            if who.keys() == set("abcd"):
                round_ = partner if str(message).startswith("So at best") else self.partner
                assert (round_[who["a"]], round_[who["b"]]) == (who["c"], who["d"])
            elif who.keys() == set("ab") == values.keys() and " against " in str(message):
                assert who["b"] in (partner[who["a"]], self.partner[who["a"]])
            elif values.keys() >= {"size", "count", "color"}:
                group = self.group_of(max(self.numbers(step.facts["game"])))
                pool = {p for one in group if partner[one] <= group[-1] for p in (one, partner[one])}
                alike = [one for one in pool if self.field.preference[one][0] == str(values["color"])[0]]
                assert (values["size"], values["count"]) == (len(pool), len(alike))
                assert 2 * len(alike) > len(pool)

    def avoided(self, step, facts):
        (player,), preference = self.numbers([facts["player"]]), self.field.preference
        for other in self.numbers(facts["others"]):
            assert other != self.partner[player]
            if step.rule == "prefer-apart":
                assert self.field.wished_apart(player, other)
                assert not self.field.wished_apart(player, self.partner[player])
            else:
                assert self._clash(player, other) > self._clash(player, self.partner[player])
        if "color" in facts:
            assert preference[player][0] == facts["color"][0].upper()

    def _clash(self, a, b):
        """How strong the preference is that a game denies."""
        (color, strength), (wanted, claim) = self.field.preference[a], self.field.preference[b]
        return min(strength, claim) if color and color == wanted else MILD - 1

    def taken(self, step, facts):
        (player,) = self.numbers([facts["player"]])
        for game in facts["games"]:
            other, taker = self.numbers(game)
            assert self.partner[other] == taker < player

    def still_free(self, step, facts):
        player, free = self.numbers([facts["player"], facts["free"]])
        assert self.partner[player] == free < self.natural[player]

    def shifted(self, step, facts):
        player, natural = self.numbers([facts["player"], facts["natural"]])
        assert self.natural[player] == natural != self.partner[player]
        if "other" in facts:
            (other,) = self.numbers([facts["other"]])
            assert self.partner[natural] == other < player or self.partner[player] == other < natural

    def meets(self, step, facts):
        assert self.numbers([facts["opponent"]]) == [self.partner[self.player]]
