"""Why a team has this color on board 1, by the article of 4.3 that decided."""

from swissopt.models.acceleration import added_points
from swissopt.models.colors import Strength, color_difference
from swissopt.models.messages import Message, msg, sentences
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Color
from swissopt.models.teams.settings import Score
from swissopt.solver.explain.color import color_differences, colors_so_far, last_difference
from swissopt.solver.explain.facts import Facts
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.solver.explain.words import color_name, colors_of, games_with, set_otherwise
from swissopt.solver.rules.allocation import Ground

_RULE = "team-color"


class MatchColors:
    def __init__(self, facts: Facts, team: int, opponent: int) -> None:
        players, rules = facts.field.players, facts.inquiry.rules
        self._facts, self._due = facts, rules.due
        self._me, self._rival = self._both = players[team], players[opponent]
        leads = rules.higher_of(facts.field, team, opponent) == team
        self._first, self._other = self._both if leads else self._both[::-1]
        self._allocation = facts.inquiry.allocation(min(team, opponent), max(team, opponent))
        self._color = self._allocation.color if team < opponent else self._allocation.color.opposite

    def reasons(self, color: Color) -> list[Reason]:
        """Explain the color that the team was given."""
        article, due = self._allocation.article, {one.id: self._due(one).color for one in self._both}
        facts = {"color": self._color, "ground": self._allocation.ground, "due": due}
        if color is not self._color:
            text = set_otherwise(self._me, self._color)
            return [Reason(_RULE, article, Kind.NOT_BY_THE_RULES, text, tuple(due), facts)]
        outcome = msg("So {name} has {color} on board 1.", name=self._me.name, color=color_name(color))
        text = sentences(*map(self._preference, self._both), self._decision(), outcome)
        histories = [colors_so_far(one, _RULE, article) for one in self._both if one.colors]
        return [Reason(_RULE, article, Kind.COLOR, text, tuple(due), facts), *histories]

    def _preference(self, team: PlayerState) -> Message | None:
        """Give the part of a team's history that makes its preference (1.7)."""
        due, strength = self._due(team)
        if due is None:
            return None
        colors, lead = colors_of(team), abs(color_difference(team.colors))
        values = {"name": team.name, "due": color_name(due), "last": color_name(colors[-1])}
        if strength is not Strength.MILD and lead < 2:
            return msg("{name} had {last} in the last two matches played, and so prefers {due}.", **values)
        if not lead:
            return msg("{name} had {last} in the last match played, and so prefers {due}.", **values)
        whites, blacks = (games_with(color, colors.count(color)) for color in (Color.WHITE, Color.BLACK))
        return msg(
            "{name} has had {whites} and {blacks}, and so prefers {due}.",
            whites=whites,
            blacks=blacks,
            **values,
        )

    def _decision(self) -> Message:
        ground = self._allocation.ground
        wishing = [one for one in self._both if self._due(one).color]
        if ground is Ground.LOT:
            return self._by_lot()
        if ground is Ground.STRONGER_CLAIM:
            strong = max(wishing, key=lambda one: self._due(one).strength)
            return msg("Only the preference of {name} is strong.", name=strong.name)
        if ground is Ground.ONLY_CLAIM and len(wishing) == 1:
            return msg("Only {name} has a color preference.", name=wishing[0].name)
        if ground is Ground.ONLY_CLAIM:
            return msg("Both preferences can be granted.")
        level = (
            msg("The preferences are equally strong.")
            if wishing
            else msg("Neither team has a color preference.")
        )
        return sentences(level, self._by_history())

    def _by_lot(self) -> Message:
        drawn = self._facts.field.position.first_color
        lot = msg(
            "Neither team has played a match. The lot gave {drawn} to a first-team with an odd pairing "
            "number, and {other} to one with an even number.",
            drawn=color_name(drawn),
            other=color_name(drawn.opposite),
        )
        number = msg("Its number is {number}.", number=self._first.pairing_number)
        return sentences(lot, self._first_team(), number)

    def _by_history(self) -> Message:
        ground = self._allocation.ground
        if ground is Ground.LOWER_DIFFERENCE:
            return color_differences(self._me, self._rival, self._allocation)
        if ground is Ground.LAST_DIFFERENCE:
            swap = last_difference(self._me, self._rival, self._color, counts_gaps=False)
            return sentences(msg("Their color differences are equal."), swap)
        if ground is Ground.HIGHER_RANK:
            rule = msg("The first-team's preference is granted.")
        elif self._first.colors:
            rule = msg(
                "The first-team alternates, after {last}.", last=color_name(colors_of(self._first)[-1])
            )
        else:
            rule = msg(
                "It has played no match, so {name} alternates, after {last}.",
                name=self._other.name,
                last=color_name(colors_of(self._other)[-1]),
            )
        return sentences(msg("Their colors so far do not decide."), self._first_team(), rule)

    def _first_team(self) -> Message:
        """Say which step of 4.2 makes one of the two the first-team. Virtual points do not count there."""
        before, name = self._facts.before, self._first.name
        teams = before.settings.teams
        added = added_points(before, self._facts.field.position.round)
        if len({one.score - added.get(one.id, 0) for one in self._both}) > 1:
            return _has_more(name, teams.primary)
        earned = [each for round_ in before.rounds for each in round_.secondary]
        secondary = {sum(points for team, points in earned if team == one.id) for one in self._both}
        if teams.secondary_for_colors and len(secondary) > 1:
            return _has_more(name, teams.primary.other)
        return msg("{name} has the smaller pairing number, and so is the first-team.", name=name)


def _has_more(name: str, score: Score) -> Message:
    if score is Score.MATCH_POINTS:
        return msg("{name} has more match points, and so is the first-team.", name=name)
    return msg("{name} has more game points, and so is the first-team.", name=name)
