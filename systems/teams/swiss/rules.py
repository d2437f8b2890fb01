"""The rule set, which pairs the teams of `team_section`."""

from dataclasses import replace

from swissopt.models.messages import msg
from swissopt.models.settings import Settings
from swissopt.models.teams.settings import ColorType
from swissopt.solver.rules import bye_first, constraints
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.rules.upfloaters import PullingUp
from swissopt.systems.teams.swiss.colors import TeamColors
from swissopt.systems.teams.swiss.criteria import COLOR_PREFERENCE, OF_EACH_BRACKET, STRONG_PREFERENCE
from swissopt.systems.teams.swiss.order import IDENTIFIER_ORDER

NO_REMATCH = replace(
    constraints.NO_REMATCH, sentence=msg("Two teams that have played a match do not meet again.")
)
ONE_BYE = replace(
    constraints.ONE_BYE,
    sentence=msg(
        "The bye does not go to a team that has had it, has won a match by forfeit or has had a "
        "full-point bye."
    ),
)
KEEP_APART = replace(
    constraints.KEEP_APART, sentence=msg("Teams that the director strictly separates do not meet.")
)

BYE_SCORE = replace(bye_first.BYE_SCORE, article="3.4.2")
BYE_MATCHES = replace(
    bye_first.BYE_GAMES,
    article="3.4.3",
    sentence=msg("The bye goes to a team that has played the most matches."),
    unpaired_fault=msg(
        "Then the bye would go to {a}, although {instead} has played more matches.", a=..., instead=...
    ),
)
BYE_RANK = bye_first.LastRanked(
    "bye-rank",
    "3.4.4",
    msg("Of teams with equal points and matches, the one with the largest pairing number has the bye."),
    ("pairing_number",),
    unpaired_fault=msg(
        "Then the bye would go to {a}, although {instead} is seeded lower, with the same points and matches.",
        a=...,
        instead=...,
    ),
)

_UNUSED = {
    ColorType.A: (STRONG_PREFERENCE,),
    ColorType.B: (),
    ColorType.NONE: (COLOR_PREFERENCE, STRONG_PREFERENCE),
}


def _with_color_type(rules: RuleSet, settings: Settings) -> RuleSet:
    color_type = settings.teams.color_type
    colors = TeamColors(color_type, settings.rounds)
    levels = tuple(level for level in rules.procedure.levels if level not in _UNUSED[color_type])
    return replace(rules, colors=colors, due=colors.due, procedure=rules.procedure.with_levels(levels))


FIDE_TEAM = RuleSet(
    name="fide-team",
    constraints=(NO_REMATCH, ONE_BYE, KEEP_APART),
    levels=(BYE_SCORE, BYE_MATCHES, BYE_RANK),
    procedure=PullingUp(OF_EACH_BRACKET),
    order=IDENTIFIER_ORDER,
    colors=TeamColors(),
    due=TeamColors().due,
    ranked_by="first_team_rank",
    adjusted=_with_color_type,
    prescribed=True,
)
