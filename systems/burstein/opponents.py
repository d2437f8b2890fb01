"""Why a player has this opponent: their place in the bracket, whose turn it was, and who was passed over."""

from swissopt.models.messages import Message, msg, plural, sentences
from swissopt.solver.bitsets import first, members
from swissopt.solver.explain.bye_first import bye_first_reasons
from swissopt.solver.explain.inquiry import Answer
from swissopt.solver.explain.opponent import Opponents
from swissopt.solver.explain.reasons import Cause, Kind, Reason
from swissopt.solver.explain.words import listed, ordinal, points
from swissopt.solver.graphs import Pair
from swissopt.systems.burstein.brackets import Bracket, brackets_of
from swissopt.systems.burstein.causes import BursteinCauses, figure
from swissopt.systems.burstein.rules import FLOATERS

_MOST_TRIED = 4  # Each opponent who was passed over takes a paragraph, and perhaps a solve.


class BursteinOpponents(Opponents):
    causes: BursteinCauses

    def __init__(self, causes: BursteinCauses) -> None:
        super().__init__(causes)
        self._brackets = brackets_of(self.field, self.partner)
        self.natural.opponent = {a: b for each in self._brackets for a, b in each.natural().items()}

    def reasons(self, player: int) -> list[Reason]:
        if self.field.bye >> self.partner[player] & 1:
            return bye_first_reasons(self.causes, player)
        *left, paired_in = (each for each in self._brackets if each.players >> player & 1)
        steps = [step for bracket in left for step in self._floating(player, bracket)]
        return [*steps, self._standing(player, paired_in), *self._choice(player, paired_in)]

    def against(self, answer: Answer, cause: Cause, game: Pair | None) -> Message:
        return cause.fault

    def _step(self, kind: Kind, text: Message, /, *players: int, **facts: object) -> Reason:
        rule = FLOATERS if kind is Kind.MOVED_DOWN else self.inquiry.rules.order
        return Reason(rule.name, rule.article, kind, text, self.causes.ids(*players), facts)

    def _placed(self, player: int, bracket: Bracket) -> Message:
        return msg("{name} ({place})", name=self.name(player), place=ordinal(bracket.order.index(player) + 1))

    def _standing(self, player: int, bracket: Bracket) -> Reason:
        score, size = self.field.players[first(bracket.residents)].score, len(bracket.order)
        place, (buchholz, berger) = bracket.order.index(player) + 1, self.causes.index(player)
        if size == 1:
            text = msg(
                "{name} is the only one to pair on {score}.", name=self.name(player), score=points(score)
            )
        else:
            rank = msg(
                "The {size} players to pair on {score} rank by Buchholz, then Sonneborn-Berger, "
                "then seeding. {name} is {place}, with Buchholz {buchholz} and Sonneborn-Berger {berger}.",
                size=size,
                score=points(score),
                name=self.name(player),
                place=ordinal(place),
                buchholz=figure(buchholz),
                berger=figure(berger),
            )
            joined = plural(
                "{names} joins the group from a higher score.",
                "{names} join the group from higher scores.",
                bracket.incoming.bit_count(),
                names=self.causes.names(bracket.incoming),
            )
            text = sentences(joined if bracket.incoming else None, rank)
        natural = bracket.natural().get(player)
        return self._step(
            Kind.PLACE_IN_GROUP,
            text,
            player,
            score=score,
            place=place,
            group_size=size,
            natural=None if natural is None else self.field.id_of(natural),
            buchholz=buchholz,
            sonneborn_berger=berger,
        )

    def _floating(self, player: int, bracket: Bracket) -> list[Reason]:
        """Why the player is one of those who leave a bracket."""
        name, peers = self.name(player), bracket.players ^ 1 << player
        steps = [self._standing(player, bracket)]
        if self.inquiry.legal[player] & peers:
            cause = self.causes.of(self.inquiry.what_if(player, peers))
            text = sentences(msg("Suppose that {name} stayed in the group.", name=name), cause.fault)
            steps.append(self.causes.supposing(cause, text, player, peers))
        else:
            steps += self._passed_over(player, members(peers), bracket)
        score = self.field.players[player].score
        return [
            *steps,
            self._step(Kind.MOVED_DOWN, msg("So {name} moves down.", name=name), player, score=score),
        ]

    def _choice(self, player: int, bracket: Bracket) -> list[Reason]:
        """Go up from the bottom of the bracket as the higher-ranked player of the game did."""
        opponent, order = self.partner[player], bracket.order
        text = msg("So {name} meets {opponent}.", name=self.name(player), opponent=self.name(opponent))
        meets = self._step(Kind.MEETS, text, player, opponent, opponent=self.field.id_of(opponent))
        if len(order) == 2:
            return [meets]
        chooser, chosen = sorted((player, opponent), key=order.index)
        earlier, below = set(order[: order.index(chooser)]), order[: order.index(chosen) : -1]
        free = [one for one in below if self.partner[one] not in earlier]
        return [
            self._turn(chooser, bracket),
            *self._taken(chooser, [one for one in below if self.partner[one] in earlier], bracket),
            *self._passed_over(chooser, free, bracket),
            self._still_free(chooser, chosen, bracket),
            meets,
        ]

    def _turn(self, chooser: int, bracket: Bracket) -> Reason:
        turn = msg(
            "In the turn of {name}, the players are tried from the bottom.",
            name=self._placed(chooser, bracket),
        )
        return self._step(Kind.TURN, sentences(self.inquiry.rules.order.meaning, turn), chooser)

    def _still_free(self, chooser: int, chosen: int, bracket: Bracket) -> Reason:
        text = msg("The lowest-ranked one left is {name}.", name=self._placed(chosen, bracket))
        player, free = self.causes.ids(chooser, chosen)
        return self._step(Kind.STILL_FREE, text, chooser, chosen, player=player, free=free)

    def _taken(self, chooser: int, players: list[int], bracket: Bracket) -> list[Reason]:
        if not players:
            return []
        text = plural(
            "{names} already has an opponent from an earlier turn.",
            "{names} already have opponents from earlier turns.",
            len(players),
            names=listed([self._placed(one, bracket) for one in players]),
        )
        games = [self.causes.ids(one, self.partner[one]) for one in players]
        return [self._step(Kind.TAKEN, text, *players, player=self.field.id_of(chooser), games=games)]

    def _passed_over(self, player: int, others: list[int], bracket: Bracket) -> list[Reason]:
        steps = []
        for other in others[:_MOST_TRIED]:
            game = min(player, other), max(player, other)
            cause = self.causes.of(self.inquiry.why_not(*game), game)
            suppose = msg(
                "Suppose that {name} met {other}.", name=self.name(player), other=self._placed(other, bracket)
            )
            steps.append(self.causes.supposing(cause, sentences(suppose, cause.fault), player, 1 << other))
        if rest := others[_MOST_TRIED:]:
            names = listed([self._placed(one, bracket) for one in rest])
            text = msg("The rules also passed over {names}.", names=names)
            steps.append(self._step(Kind.TURN, text, player, *rest))
        return steps
