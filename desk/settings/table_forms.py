"""The forms for one prize and for one rule that keeps players apart, and how a list describes each."""

from swissopt.api.configuring import Plain
from swissopt.desk.settings import choices, team_forms
from swissopt.desk.settings.choices import flag, select
from swissopt.desk.settings.fields import Control, Field, Group, fields_of
from swissopt.director.preparation.announcement import section_names
from swissopt.models.messages import Message, joined, msg
from swissopt.models.prizes import MOST_PLACES
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_only_teams

NUMBER = Control.NUMBER


def prize(tournament: Tournament, held: Plain) -> list[Group]:
    columns = choices.groupings(tournament)
    by_place = msg(
        "Write amounts such as 100, 50, 25: the largest first, and no more than there are places. "
        "Leave the same cash for every place empty."
    )
    places = msg("Up to {most}. If empty: one for each amount, or else one.", most=MOST_PLACES)
    basics = [
        Field("name", msg("Name of the prize"), hint=msg("Such as Overall or Best junior.")),
        *team_forms.prize_winners(tournament, held),
        Field(
            "amounts",
            msg("Cash, from first place down"),
            Control.SERIES,
            msg("One amount, or several: 100, 50, 12.50"),
            problem=by_place,
        ),
        Field("top", msg("Number of places"), NUMBER, places),
        Field("amount", msg("Same cash for every place"), hint=msg("Only if you list no amounts by place.")),
        flag("trophy", msg("Trophy")),
        select(
            "section",
            msg("Section"),
            {"": "–", **{name: name for name in section_names(tournament)}},
            msg("This prize is given in each section, so it cannot name one."),
        ),
        Field(
            "each",
            msg("A separate prize for each"),
            Control.CHECKS,
            msg("Tick Club, for example, to give this prize within every club."),
            choices={"section": msg("Section"), **team_forms.prize_groupings(tournament, held)},
        ),
    ]
    teams = [
        select(
            "teams",
            msg("Players form a team by"),
            {"": "–", **columns},
            msg("A prize for teams is open to every team. Empty the fields that choose players."),
        ),
        Field(
            "scorers",
            msg("Players who count for a team"),
            NUMBER,
            problem=msg("Write a number from 1 to {most}, and choose what forms a team.", most=MOST_PLACES),
        ),
    ]
    # Where teams play matches, a prize is theirs without a column that forms them.
    has_school_teams = "teams" in held or not has_only_teams(tournament)
    return [
        Group(msg("Prize"), basics, _about_currency(tournament.settings.currency)),
        Group(msg("For a class or a group"), _class(tournament)),
        *([Group(msg("For teams"), teams, is_folded=True)] if has_school_teams else []),
        Group(msg("Special terms"), _terms(tournament, held), is_folded=True),
    ]


def _about_currency(currency: str) -> Message:
    if currency:
        return msg("Write amounts as plain numbers. The currency is {currency}.", currency=currency)
    return msg("Write amounts as plain numbers. You can set the currency below the list of prizes.")


def _class(tournament: Tournament) -> list[Field]:
    unrated = {
        "": msg("Only if there is no rating limit"),
        "also": msg("Yes"),
        "never": msg("No"),
        "only": msg("Nobody else may"),
    }
    bound = msg("Write a rating such as 1599, and not below the lowest rating.")
    both = msg("Give both the column and its value, or neither.")
    return [
        Field("min_rating", msg("Lowest rating"), NUMBER),
        Field("max_rating", msg("Highest rating"), NUMBER, problem=bound),
        select(
            "unrated",
            msg("Unrated players may win"),
            unrated,
            msg("A prize for unrated players alone has no rating limits."),
        ),
        Field("tag", msg("Only players with this tag")),
        select(
            "column",
            msg("Only players who have in the column"),
            {"": "–", **choices.groupings(tournament)},
            both,
        ),
        Field("value", msg("This value"), problem=both),
    ]


def _terms(tournament: Tournament, held: Plain) -> list[Field]:
    winner = Field(
        "winner",
        msg("Winner of your choice"),
        choices=choices.players(tournament, [held.get("winner", "")]),
        problem=msg(
            "Write one player's whole name or id. The prize must have one place, and come on top of "
            "other prizes."
        ),
    )
    return [
        flag("guaranteed", msg("Paid in full however few enter")),
        flag("special", msg("Comes on top of other prizes")),
        winner,
    ]


def keep_apart(tournament: Tournament, held: Plain) -> list[Group]:
    names = choices.players(tournament, held.get("players", []))
    players = Field(
        "players", msg("Players"), Control.LINES, msg("A whole name or an id on each line."), choices=names
    )
    only_teams = has_only_teams(tournament) and "players" not in held
    fields = [
        *team_forms.kept_apart(tournament),
        *([] if only_teams else [players]),
        select("column", msg("Or all who share"), {"": "–", **choices.columns(tournament)}),
        select("strict", msg("Keep them apart"), {"": msg("Always"), "no": msg("Where possible")}),
        Field("first_round", msg("From round"), NUMBER, usual="1"),
        Field(
            "last_round",
            msg("Until round"),
            NUMBER,
            problem=msg("Write the number of a round, and not one before the first."),
        ),
    ]
    return [Group(msg("Teams to keep apart") if only_teams else msg("Players to keep apart"), fields)]


def summary(groups: list[Group], values: Plain) -> list[Message]:
    """Say what a form's fields hold, leaving out the empty ones and the name."""
    return [
        msg("{label}: {value}", label=each.label, value=joined(each.choices.get(t, t) for t in texts))
        for each in fields_of(groups)
        if each.name != "name" and (texts := each.shown(values))
    ]
