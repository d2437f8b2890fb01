"""What to tell a director about a doubt that nobody was asked to settle."""

from swissopt.formats.intake.evidence import ListColumn
from swissopt.formats.intake.mapping import OWN, ColumnMapping, Doubt, Reason
from swissopt.formats.intake.team_columns import TEAM_FIELDS, candidates
from swissopt.formats.problems import located
from swissopt.models.messages import Argument, Message, all_of, msg, one_of, sentences, warning


def refusal(doubt: Doubt, mapping: ColumnMapping, file: str | Argument) -> Message:
    """Return the error for a blocking doubt."""
    names = _references(doubt, mapping)
    options = one_of(Argument("map", f"{doubt.field}={name}") for name in names or ["HEADING"])
    advice = msg("Say which with {options}.", options=options)
    if doubt.reason is Reason.SEVERAL:
        return located(file, 0, sentences(_rivals(doubt, names), advice, _fallback(doubt, names)))
    if doubt.field == "team":
        return located(file, 0, sentences(msg("No column clearly names each player's team."), advice))
    return located(file, 0, sentences(msg("No column is headed 'name', or clearly holds the names."), advice))


def caution(doubt: Doubt, mapping: ColumnMapping, file: str | Argument) -> Message:
    """Return the warning for a doubt in spite of which the list was read."""
    names = _references(doubt, mapping)
    values = {"column": names[0], "field": doubt.field}
    if doubt.reason is Reason.SEVERAL:
        options = one_of(Argument("map", f"{doubt.field}={name}") for name in names[1:])
        text = sentences(
            _rivals(doubt, names),
            msg("{column!r} was used.", column=names[0]),
            msg("For another, start a new tournament with {options}.", options=options),
            _fallback(doubt, names),
        )
    elif doubt.reason is Reason.UNCLEAR:
        options = one_of(Argument("map", f"{doubt.field}={name}") for name in names)
        text = sentences(
            msg("The column {column!r} may hold `{field}`, but was only kept as your own.", **values),
            _all_unrated(doubt),
            msg("To use it, start a new tournament with {options}.", options=options),
        )
    else:
        text = sentences(
            msg(
                "The column {column!r} is headed like `{field}`, but holds values such as {sample!r}, "
                "so it was only kept as your own.",
                sample=mapping.column(doubt.candidates[0]).samples[0][:40],
                **values,
            ),
            _all_unrated(doubt),
            msg("To use what it says, fill in a column `{field}` of the players.", field=doubt.field),
        )
    return located(file, 0, text).as_warning()


def way_around(mapping: ColumnMapping, fields: list[str]) -> Message | None:
    """Return the advice for fields whose cells were refused, if there are any."""
    if not fields:
        return None
    options = one_of(
        Argument("map", f"{OWN}={mapping.column(mapping.sources[f][0]).reference}") for f in fields
    )
    return msg(
        "If a column was taken for the wrong thing, keep it as your own with {options}.", options=options
    )


def unused_teams(mapping: ColumnMapping) -> Message | None:
    """Return the warning for an individual event whose list has both teams and boards."""
    own = [ListColumn(c.number, c.heading, c.samples) for c in mapping.columns if c.field == OWN]
    teams, boards = (candidates(field, field, own) for field in TEAM_FIELDS)
    if not (teams and boards):
        return None
    return warning(
        "The list has the columns {team!r} and {board!r}, but these rules pair players, not teams. For "
        "matches between teams, start a new tournament in another folder with {swiss} or {round_robin}.",
        team=teams[0].heading,
        board=boards[0].heading,
        swiss=Argument("rules", "fide-team"),
        round_robin=Argument("rules", "team-round-robin"),
    ).in_forms(
        msg(
            "The list has the columns {team!r} and {board!r}. For matches between teams, choose team rules.",
            team=teams[0].heading,
            board=boards[0].heading,
        )
    )


def _references(doubt: Doubt, mapping: ColumnMapping) -> list[str]:
    return [mapping.column(number).reference for number in doubt.candidates]


def _rivals(doubt: Doubt, names: list[str]) -> Message:
    return msg(
        "The columns {columns} could each be `{field}`.", columns=all_of(map(repr, names)), field=doubt.field
    )


def _fallback(doubt: Doubt, names: list[str]) -> Message | None:
    order = Argument("map", f"rating={','.join(names)}")
    return msg("{order} takes the first that a player has.", order=order) if doubt.field == "rating" else None


def _all_unrated(doubt: Doubt) -> Message | None:
    return msg("Everyone is unrated.") if doubt.field == "rating" else None
