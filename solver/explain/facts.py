"""Put a conflict into words: the facts that bar games, and whom they leave without an opponent."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from swissopt.models.colors import Strength
from swissopt.models.entries import column_texts, column_values
from swissopt.models.messages import Message, msg, sentences
from swissopt.models.players import fold
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.tournament import Tournament
from swissopt.solver.bitsets import first, members
from swissopt.solver.explain.conflicts import Conflict
from swissopt.solver.explain.inquiry import Inquiry
from swissopt.solver.explain.naming import named
from swissopt.solver.explain.past import PastRound, past_rounds
from swissopt.solver.explain.words import MOST_NAMES, color_name, colors_had, listed
from swissopt.solver.rules.constraints import Fact
from swissopt.solver.rules.dutch.criteria import ONE_PAB
from swissopt.solver.search.blossom import Shortage

_PLACES = ("club", "school", "team", "federation")  # the columns that say where a player is from


class Facts:
    """Players are numbered as in the inquiry's field. `most` limits the names in any one list."""

    def __init__(self, inquiry: Inquiry, before: Tournament) -> None:
        self.inquiry, self.field, self.before = inquiry, inquiry.field, before
        # A large school is named in many answers.
        self._shared = cache(self._shared_entry)

    @cached_property
    def past(self) -> dict[str, list[PastRound]]:
        return past_rounds(self.before)

    @cached_property
    def _named(self) -> list[str | Message]:
        return [*map(named, self.field.players), msg("the bye")]

    def name(self, player: int) -> str | Message:
        return self._named[player]

    def names(self, players: int, most: int | None = MOST_NAMES) -> Message:
        return listed([self._named[player] for player in members(players)], most)

    def ids(self, *players: int) -> tuple[str, ...]:
        """Return the ids of these players, each once and without the bye."""
        return tuple(filter(None, map(self.field.id_of, dict.fromkeys(players))))

    def conflict(self, conflict: Conflict, most: int | None = MOST_NAMES, supposed: bool = False) -> Message:
        """`supposed` is for a conflict that a game would cause, as against one that the round has."""
        facts = self.facts(conflict.facts, most)
        if most is not None and len(facts) > most:
            facts[most - 1 :] = [msg("There are {count} more such facts.", count=len(facts) - most + 1)]
        if conflict.shortage is None:
            return sentences(*facts)
        return sentences(self._left_over(conflict.shortage, most, supposed), *facts)

    def _left_over(self, shortage: Shortage, most: int | None, supposed: bool) -> Message:
        # The search counts the bye as one more player, which no player would follow.
        bye = self.field.bye
        if shortage.needy == bye:
            return (
                msg("Nobody else could then have the bye.") if supposed else msg("Nobody can have the bye.")
            )
        names = self.names(shortage.needy & ~bye, most)
        if shortage.needy.bit_count() == 1:
            if supposed:
                return msg("{name} would then have no possible opponent.", name=names)
            return msg("{name} has no possible opponent.", name=names)
        return sentences(
            msg("Somebody would then be left without a game.") if supposed else None,
            self._choice(shortage, names, most),
            self._one_too_many(shortage, most),
        )

    def _choice(self, shortage: Shortage, names: Message, most: int | None) -> Message:
        """Say whom the players of a shortage can still meet."""
        bye = self.field.bye
        each_other = any((odd & ~bye).bit_count() > 1 for odd in shortage.odd_sets)
        values = {"names": names, "others": self.names(shortage.scarce & ~bye, most)}
        if shortage.scarce & ~bye:
            if each_other:
                return msg("{names} can be paired only with {others} or each other.", **values)
            return msg("{names} can be paired only with {others}.", **values)
        if each_other:
            return msg("{names} can be paired only with each other.", names=names)
        return msg("{names} can play nobody.", names=names)

    def _one_too_many(self, shortage: Shortage, most: int | None) -> Message:
        bye = self.field.bye
        if shortage.scarce & bye:
            return msg("Even with the bye, one is left over.")
        if bye in shortage.odd_sets:
            names = self.names(shortage.scarce, most)
            return msg("Only {names} can have the bye, so one is left over.", names=names)
        if shortage.needy & bye:
            return msg("Only these players can have the bye, so one is left over.")
        return msg("That is one opponent too few.") if shortage.scarce else msg("They are an odd number.")

    def facts(self, facts: Sequence[Fact], most: int | None = None) -> list[Message]:
        """Return the facts as sentences, with those about one player or one color together."""
        by_rule: dict[str, list[Fact]] = defaultdict(list)
        for fact in facts:
            by_rule[fact.constraint.name].append(fact)
        told = self._met(by_rule.pop("no-rematch", []), most)
        told += self._same_color(by_rule.pop("absolute-color", []), most)
        told += self._no_bye(by_rule.pop("one-bye", []), most)
        told += [self.kept_apart(fact.players, True, most) for fact in by_rule.pop("keep-apart", [])]
        for fact in (fact for others in by_rule.values() for fact in others):
            a, *others = map(self.name, members(fact.players))
            rule = fact.constraint.name
            told.append(msg("The rule {rule} bars {a} against {b}.", rule=rule, a=a, b=listed(others, most)))
        return told

    def kept_apart(self, players: int, strict: bool, most: int | None = MOST_NAMES) -> Message:
        """Say what keeps a set of players apart: what they share in the column that a ban reads."""
        names, shared = self.names(players, most), self._shared(players, strict)
        if strict:
            ban = msg("The director keeps such players apart.")
            alone = msg("The director keeps {names} apart.", names=names)
        else:
            ban = msg("The director keeps such players apart where possible.")
            alone = msg("The director keeps {names} apart where possible.", names=names)
        if shared is None:
            return alone
        column, value = shared
        if fold(column) not in _PLACES:
            text = msg(
                "{names} have the same entry under {column}: {value}.",
                names=names,
                column=column,
                value=value,
            )
        elif players.bit_count() == 2:
            text = msg("{names} are both from {place}.", names=names, place=value)
        else:
            text = msg("{names} are all from {place}.", names=names, place=value)
        return sentences(text, ban)

    def _shared_entry(self, players: int, strict: bool) -> tuple[str, str] | None:
        """Return the column of a ban that holds for all these players in this round, and their value."""
        one, *others = (self.before.by_id[player] for player in self.ids(*members(players)))
        for ban in self.before.settings.keep_apart:
            if ban.column and ban.strict == strict and ban.holds_in(self.field.position.round):
                for text in column_texts(one, ban.column):
                    if all(fold(text) in column_values(other, ban.column) for other in others):
                        return ban.column, text
        return None

    def _met(self, facts: list[Fact], most: int | None) -> list[Message]:
        games, told = [members(fact.players) for fact in facts], []
        while games:
            ((player, _),) = Counter(p for game in games for p in game).most_common(1)
            told.append(self._has_played(player, [sum(g) - player for g in games if player in g], most))
            games = [game for game in games if player not in game]
        return told

    def _has_played(self, player: int, opponents: list[int], most: int | None) -> Message:
        name, names = self.name(player), listed([self.name(other) for other in opponents], most)
        past = self.past[self.field.players[player].id]
        when = [one.round for one in past if one.outcome.played and (one.opponent,) == self.ids(*opponents)]
        if when:
            return msg("{a} and {b} already played in round {round}.", a=name, b=names, round=when[-1])
        return msg("{name} has already played {names}.", name=name, names=names)

    def _same_color(self, facts: list[Fact], most: int | None) -> list[Message]:
        told = []
        for color in dict.fromkeys(fact.pool for fact in facts if fact.pool):
            players = [first(fact.players) for fact in facts if fact.pool == color]
            values = {"names": listed([self.name(p) for p in players], most), "color": color_name(color)}
            if len(players) == 2:
                why = (colors_had(self.field.players[player], color, Strength.ABSOLUTE) for player in players)
                told.append(sentences(msg("{names} must both have {color}.", **values), *why))
            else:
                told.append(msg("{names} must all have {color}.", **values))
        return told

    def _no_bye(self, facts: list[Fact], most: int | None) -> list[Message]:
        barred = [first(fact.players) for fact in facts]
        if len(barred) <= 2:
            return [self._had_free_point(player) for player in barred]
        names = listed([self.name(player) for player in barred], most)
        return [msg("{names} have each had a bye or a free point.", names=names)]

    def _had_free_point(self, player: int) -> Message:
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
            return msg("{name} already had the bye in round {round}.", name=named(state), round=number)
        if number := first_round.get(PlayerOutcome.FORFEIT_WIN):
            return msg("{name} won by forfeit in round {round}.", name=named(state), round=number)
        if number := first_round.get(PlayerOutcome.FULL_BYE):
            return msg("{name} had a full-point bye in round {round}.", name=named(state), round=number)
        return msg("{name} has scored a win's points without playing.", name=named(state))
