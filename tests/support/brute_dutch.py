"""The Dutch system of 2026 read literally: list every legal round, then settle one bracket at a time.

A game belongs to the bracket in which its lower player is resident. A legal round thus spells out one
candidate for each bracket, and the rounds that share a candidate are its completions (C4).
"""

from collections import defaultdict
from dataclasses import dataclass

from support.brute_club import ClubField, _matchings
from support.plain_state import ABSOLUTE, MILD, OTHER, STRONG

from swissopt.models.rounds import PlayerOutcome

CRITERIA = tuple(f"C{number}" for number in range(5, 22))


def brute_dutch(tournament, without=(), forced=None):
    """Return the next round, or None if no round is legal. For up to 12 players.

    `without` drops criteria by article, as in ["C10"]. `forced` admits only the rounds that have
    the game (id, id), in either colors, or the bye (id, None).
    """
    return DutchField(tournament, forced).best_round(without)


def dutch_profile(tournament, pairing, forced=None):
    """Return a dict for each bracket of a legal round, from the top. Smaller values are better.

    The keys are "score", "pairs" and "downfloaters" (ids in rank order), "C5" to "C21", and "order".
    C5, C8 and C9 judge a candidate by its best completion, which need not be `pairing`;
    `forced` limits the completions as in `brute_dutch`.
    """
    field = DutchField(tournament, forced)
    ids = [player.id for player in field.players]
    pairs = tuple(sorted(tuple(sorted(map(ids.index, board))) for board in pairing.boards))
    round_ = pairs, None if pairing.bye is None else ids.index(pairing.bye)
    if round_ not in field.rounds:
        raise ValueError(f"{pairing} is not a legal round")
    profile, rounds = [], field.rounds
    for bracket in field.brackets:
        (own,) = (c for c in field.candidates(bracket, rounds) if round_ in c.completions)
        profile.append(
            {
                "score": field.players[field.group.index(bracket)].score,
                "pairs": tuple((ids[a], ids[b]) for a, b in own.pairs),
                "downfloaters": tuple(ids[a] for a in own.downfloaters),
                **{name: field.value(name, own) for name in (*CRITERIA, "order")},
            }
        )
        rounds = own.completions
    return profile


@dataclass
class Candidate:
    bracket: int
    pairs: tuple
    downfloaters: tuple
    completions: list


class DutchField(ClubField):
    """C1, C3, the colors and the board order are the same as under the club rules."""

    def __init__(self, tournament, forced=None):
        super().__init__(tournament)
        points = tournament.settings.points
        self.score = [player.score for player in self.players]
        self.brackets = sorted(set(self.group))
        self.may_have_bye = [
            a
            for a in self.ranks
            if not any(o is PlayerOutcome.BYE or points.of(o) >= points.win for o in self.players[a].unplayed)
        ]
        self.rounds = [
            (pairs, bye)
            for bye in (self.may_have_bye if len(self.ranks) % 2 else [None])
            for pairs in _matchings([a for a in self.ranks if a != bye], self.legal)
        ]
        if forced:
            ranks = {player.id: a for a, player in enumerate(self.players)}
            game = tuple(sorted(ranks[player_id] for player_id in forced if player_id is not None))
            self.rounds = [(pairs, bye) for pairs, bye in self.rounds if game in (*pairs, (bye,))]

    def best_round(self, without=()):
        if unknown := set(without) - set(CRITERIA):
            raise ValueError(f"no such criteria: {sorted(unknown)}")
        rounds = self.rounds
        if not rounds:
            return None
        for bracket in self.brackets:
            candidates = self.candidates(bracket, rounds)
            for name in (*CRITERIA, "order"):
                if name in without or len(candidates) == 1:
                    continue
                values = [self.value(name, candidate, without) for candidate in candidates]
                least = min(values)
                candidates = [c for c, value in zip(candidates, values, strict=True) if value == least]
            (chosen,) = candidates
            rounds = chosen.completions
        (only,) = rounds
        return self.pairing(*only)

    def candidates(self, bracket, rounds):
        """The bracket's candidates, given rounds that agree on all higher brackets."""
        found = defaultdict(list)
        for round_ in rounds:
            found[tuple(pair for pair in round_[0] if self.group[pair[1]] == bracket)].append(round_)
        return [
            Candidate(bracket, pairs, self._downfloaters(bracket, completions[0]), completions)
            for pairs, completions in found.items()
        ]

    def value(self, name, candidate, without=()):
        bracket, pairs, down = candidate.bracket, candidate.pairs, candidate.downfloaters
        ago = 1 if name in ("C14", "C15", "C18", "C19") else 2
        match name:
            case "C5":
                return min(self._bye_score(round_) for round_ in candidate.completions)
            case "C6":
                return len(down)
            case "C7":
                return self._scores(down)
            case "C8":
                if bracket == self.brackets[-1]:
                    return 0, ()
                following = {self._downfloaters(bracket + 1, r) for r in self._under_c5(candidate, without)}
                return min((len(players), self._scores(players)) for players in following)
            case "C9":
                if len(down) == 1 and all(bye == down[0] for _, bye in self._under_c5(candidate, without)):
                    return len(self.players[down[0]].unplayed)
                return 0
            case "C10":
                # Going from four ahead to three is no breach; both reference engines read it so.
                return sum(2 * h.count(h[-1]) - len(h) > 2 for h in self._topscorer_histories(pairs))
            case "C11":
                return sum(h.endswith(("WWW", "BBB")) for h in self._topscorer_histories(pairs))
            case "C12":
                return sum(self.denied(a, b, MILD, STRONG, ABSOLUTE) for a, b in pairs)
            case "C13":
                return sum(self.denied(a, b, STRONG) for a, b in pairs)
            case "C14" | "C16":
                return sum(self.group[a] == bracket and self._had(a, "down", ago) for a in down)
            case "C15" | "C17":
                return len(self._repeated_upfloats(candidate, ago))
            case "C18" | "C20":
                return self._scores(a for a in down if self.group[a] < bracket and self._had(a, "down", ago))
            case "C19" | "C21":
                gaps = (self.score[a] - self.score[b] for a, b in self._repeated_upfloats(candidate, ago))
                return tuple(sorted(gaps, reverse=True))
            case "order":
                return self._place_in_order(candidate)
        raise ValueError(name)

    def _downfloaters(self, bracket, round_):
        pairs, bye = round_
        left = [a for a, b in pairs if self.group[a] <= bracket < self.group[b]]
        if bye is not None and self.group[bye] <= bracket:
            left.append(bye)
        return tuple(sorted(left))

    def _bye_score(self, round_):
        return 0 if round_[1] is None else self.score[round_[1]]

    def _under_c5(self, candidate, without):
        if "C5" in without:
            return candidate.completions
        lowest = self.value("C5", candidate)
        return [round_ for round_ in candidate.completions if self._bye_score(round_) == lowest]

    def _scores(self, players):
        return tuple(self.score[a] for a in sorted(players))

    def _had(self, a, direction, ago):
        floats = self.players[a].floats
        return len(floats) >= ago and floats[-ago] == direction

    def _repeated_upfloats(self, candidate, ago):
        return [
            (a, b) for a, b in candidate.pairs if self.group[a] < self.group[b] and self._had(b, "up", ago)
        ]

    def _topscorer_histories(self, pairs):
        """The colors, this round included, of both players of each pair with a topscorer."""
        for a, b in pairs:
            if self.players[a].topscorer or self.players[b].topscorer:
                color = self.color_of_higher(a, b)
                yield self.players[a].colors + color
                yield self.players[b].colors + OTHER[color]

    def _place_in_order(self, candidate):
        """The seven keys that place a candidate in the sequence of article 4."""
        members = sorted([*candidate.downfloaters, *(a for pair in candidate.pairs for a in pair)])
        bsn = {a: number for number, a in enumerate(members, start=1)}
        mdp_pairs = [(a, b) for a, b in candidate.pairs if self.group[a] < candidate.bracket]
        taken = {b for _, b in mdp_pairs}
        remainder = [a for a in members if self.group[a] == candidate.bracket and a not in taken]
        fresh = {a: number for number, a in enumerate(remainder, start=1)}
        pairs = [(fresh[a], fresh[b]) for a, b in candidate.pairs if a in fresh]
        s1 = [a for a, _ in pairs]
        entering = tuple(a for a in s1 if a > len(pairs))
        leaving = [a for a in range(len(pairs), 0, -1) if a not in s1]
        return (
            tuple(bsn[a] for a, _ in mdp_pairs),
            tuple(bsn[b] for _, b in mdp_pairs),
            len(entering),
            sum(entering) - sum(leaving),
            tuple(-a for a in leaving),
            entering,
            tuple(b for _, b in pairs),
        )
