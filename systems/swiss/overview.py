"""The sentences about a Swiss round as a whole."""

from swissopt.models.messages import Message, msg, sentences
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.systems.explainer import Origin

_ORIGINS = {
    Origin.LOOK_AHEAD: msg("The round was changed by the look-ahead."),
    Origin.REPAIRED: msg("The round was repaired."),
    Origin.EDITED: msg("The round was edited by hand."),
    Origin.IMPORTED: msg("The round was imported or written by hand."),
}
_PATTERNS = {
    "slide": msg("In each score group, the top half meets the bottom half in order."),
    "fold": msg("In each score group, the top half meets the bottom half in reverse order."),
    "adjacent": msg("In each score group, players meet their neighbors in rank."),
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
        finding = msg(
            "Round {round} is not the round that the {rules} rules give.", round=number, rules=rules
        )
    else:
        finding = msg("The {rules} rules allow no round at all in this position.", rules=rules)
    text = sentences(finding, _ORIGINS.get(origin))
    return Reason("not-by-the-rules", "", Kind.NOT_BY_THE_RULES, text, facts={"origin": origin})


def about_departures(pattern: str, has_any: bool, by_the_rules: bool, has_fixed: bool) -> Message:
    """Introduce the departures from the natural pairing, or say why there are none."""
    if not pattern:
        return msg("These rules draw opponents by lot, so no game is the natural one.")
    if has_any:
        if by_the_rules:
            return msg("Departures from the natural pairing:")
        return msg("Departures from the natural pairing in the rules' round:")
    if by_the_rules and has_fixed:
        finding = msg("Every other game is the natural one.")
    elif by_the_rules:
        finding = msg("Every game is the natural one.")
    elif has_fixed:
        finding = msg("Every other game in the rules' round is the natural one.")
    else:
        finding = msg("Every game in the rules' round is the natural one.")
    return sentences(finding, _PATTERNS[pattern])
