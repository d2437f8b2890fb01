"""The sentences about a Swiss round as a whole."""

from swissopt.models.messages import Message, msg
from swissopt.solver.explain.natural import PATTERN_WORDS
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.systems.explainer import Origin

_ORIGINS = {
    Origin.LOOK_AHEAD: msg("it was changed by the look-ahead"),
    Origin.REPAIRED: msg("it was repaired"),
    Origin.EDITED: msg("it was edited by hand"),
    Origin.IMPORTED: msg("it was imported or written by hand"),
}


def heading(number: int, section: str, rules: str) -> Message:
    if section:
        return msg(
            "Round {round}, section {section}, by the {rules} rules",
            round=number,
            section=section,
            rules=rules,
        )
    return msg("Round {round}, by the {rules} rules", round=number, rules=rules)


def not_by_the_rules(number: int, rules: str, origin: Origin, is_pairable: bool) -> Reason:
    if is_pairable:
        finding = msg("Round {round} is not the round that the {rules} rules give", round=number, rules=rules)
    else:
        finding = msg("The {rules} rules allow no round at all in this position", rules=rules)
    if origin in _ORIGINS:
        text = msg("{finding}: {origin}.", finding=finding, origin=_ORIGINS[origin])
    else:
        text = msg("{finding}.", finding=finding)
    return Reason("not-by-the-rules", "", Kind.NOT_BY_THE_RULES, text, facts={"origin": origin})


def about_departures(pattern: str, has_any: bool, by_the_rules: bool, has_fixed: bool) -> Message:
    """Introduce the departures from the natural pairing, or say why there are none."""
    if not pattern:
        return msg("These rules draw opponents by lot, so no game is the natural one.")
    if has_any:
        if by_the_rules:
            return msg("Departures from the natural pairing:")
        return msg("Departures from the natural pairing in the rules' round:")
    games = msg("Every other game") if has_fixed else msg("Every game")
    values = {"games": games, "pattern": PATTERN_WORDS[pattern]}
    if by_the_rules:
        return msg("{games} is the natural one, in which the {pattern}.", **values)
    return msg("{games} in the rules' round is the natural one, in which the {pattern}.", **values)
