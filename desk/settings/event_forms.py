"""The forms for the whole event, and the one that a section makes of them."""

from dataclasses import replace

from swissopt.desk.settings import choices, team_forms
from swissopt.desk.settings.choices import NONE, flag, select
from swissopt.desk.settings.fields import Control, Field, Group, fields_of
from swissopt.locales import languages
from swissopt.models.keys import keys_of
from swissopt.models.messages import joined, msg, sentences
from swissopt.models.school_teams import SchoolTeams
from swissopt.models.settings import US_VARIATIONS, SectionSettings, UsChess
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import parse_tiebreaks
from swissopt.systems.event.matches import has_teams
from swissopt.systems.event.oversights import POINT_LABELS
from swissopt.systems.registry import system_of

NUMBER, LINES = Control.NUMBER, Control.LINES
_LANGUAGES = {"en": "English", "el": "Ελληνικά"}  # each in itself, for whoever cannot read the present one
_EACH_ROUND = msg("One line for each round.")


def event(tournament: Tournament) -> list[Group]:
    tongues = {"" if code == "en" else code: _LANGUAGES.get(code, code) for code in sorted(languages())}
    colors = {"": msg("Drawn by lot"), "white": msg("White"), "black": msg("Black")}
    basics = [
        Field("name", msg("Name of the event")),
        select("language", msg("Language"), tongues),
        Field("rounds", msg("Rounds"), NUMBER),
        select("first_color", msg("Top seed's color in round 1"), colors),
        choices.rules_field(tournament.settings),
    ]
    when = [
        Field("date", msg("Date"), hint=msg("Such as {example}", example="2027-03-14")),
        Field("end_date", msg("Last day")),
        Field("venue", msg("Venue")),
        Field("time_control", msg("Time control"), hint=msg("Such as {example}", example="G/25 d5")),
        Field("forfeit_minutes", msg("Minutes until a forfeit"), NUMBER),
        Field("round_times", msg("Times of the rounds"), LINES, _EACH_ROUND),
    ]
    terms = [
        Field("entry_fee", msg("Entry fee")),
        Field("entry_deadline", msg("Entries close")),
        select("rated", msg("Rated"), {"": "–", "yes": msg("Yes"), "no": msg("No")}),
        Field("membership", msg("Membership needed")),
        Field("contact", msg("How players reach you")),
    ]
    return [
        Group(msg("The event"), basics),
        Group(msg("When and where"), when),
        Group(msg("For the announcement"), terms, is_folded=True),
        Group(msg("More about pairing"), _pairing(), is_folded=True),
        Group(msg("US Chess rules only"), _us_chess(), is_folded=True),
    ]


def _pairing() -> list[Field]:
    return [
        select(
            "acceleration", msg("Acceleration"), {"": NONE, "baku": "Baku", "added-score": "US Chess 28R1"}
        ),
        flag("look_ahead", msg("Keep the later rounds pairable (small fields)")),
        flag("drop_under_half", msg("Round robin: drop whoever plays under half the games")),
        Field("first_board", msg("First board number"), NUMBER),
    ]


def _us_chess() -> list[Field]:
    usual = UsChess()
    limits = {
        "alternation_limit": msg("Rating limit to alternate colors"),
        "equalization_limit": msg("Rating limit to equalize colors"),
    }
    codes = {code: code for code in US_VARIATIONS}
    return [
        *(Field(f"us_chess.{k}", label, NUMBER, usual=str(getattr(usual, k))) for k, label in limits.items()),
        Field("us_chess.variations", msg("Variations"), Control.CHECKS, choices=codes),
    ]


def points(_: Tournament) -> list[Group]:
    as_win, as_draw = msg("If empty, as a win."), msg("If empty, as a draw.")
    hints = {"bye": as_win, "full_bye": as_win, "half_bye": as_draw, "forfeit_win": as_win}
    usual = {"win": "1", "draw": "0.5", "loss": "0", "forfeit_loss": "0", "absent": "0"}
    values = [
        Field(f"points.{key}", label, hint=hints.get(key), usual=usual.get(key, ""))
        for key, label in POINT_LABELS.items()
    ]
    unlimited = msg("If empty, there is no limit.")
    kinds = {"": msg("Zero-point bye"), "half": msg("Half-point bye"), "full": msg("Full-point bye")}
    byes = [
        Field(
            "bye_rounds",
            msg("Rounds in which a bye may be asked for"),
            Control.SERIES,
            sentences(msg("Such as 1, 2, 3."), unlimited),
        ),
        Field("max_byes", msg("Most byes for one player"), NUMBER, unlimited),
        Field("bye_deadline", msg("Deadline for asking")),
        select("late_entry_bye", msg("A late entry gets for a missed round"), kinds),
        Field("max_late_entry_byes", msg("For at most this many rounds"), NUMBER, unlimited),
    ]
    return [Group(msg("Points"), values), Group(msg("Requested byes and late entries"), byes)]


def tiebreaks(tournament: Tournament) -> list[Group]:
    settings = tournament.settings
    usual = joined(each.name for each in parse_tiebreaks(system_of(settings).tiebreaks))
    hint = msg(
        "If you choose none, these count: {names}.", names=usual if system_of(settings).tiebreaks else "–"
    )
    note = msg("Settle the order before round 1, and announce it.")
    return [
        Group(
            msg("Tiebreaks"),
            [choices.tiebreaks("tiebreaks", settings.tiebreaks, hint, has_teams(settings))],
            note,
        )
    ]


def teams(tournament: Tournament) -> list[Group]:
    usual, held = SchoolTeams(""), tournament.settings.school_teams
    names = joined(each.name for each in parse_tiebreaks(usual.tiebreaks))
    hint = msg("If you choose none, these count: {names}.", names=names)
    columns = {"": msg("No team standings"), **choices.groupings(tournament)}
    fields = [
        select("school_teams.column", msg("Players form a team by"), columns, msg("Choose a column.")),
        Field("school_teams.top", msg("Players who count for a team"), NUMBER, usual=str(usual.top)),
        Field(
            "school_teams.min_players", msg("Fewest players of a team"), NUMBER, usual=str(usual.min_players)
        ),
        flag("school_teams.across_sections", msg("One list for all sections")),
        choices.tiebreaks("school_teams.tiebreaks", held.tiebreaks if held else None, hint),
    ]
    return [Group(msg("School teams"), fields, msg("A team's score is the sum of its best players' scores."))]


def columns(tournament: Tournament) -> list[Group]:
    hint = msg("If you choose none, only the players' cards show a club and a federation.")
    shown = Field(
        "show_columns", msg("Columns to show"), Control.CHECKS, hint, choices=choices.columns(tournament)
    )
    note = msg("Everybody can read these on sheets, pages and exports. Choose no contact details.")
    return [Group(msg("Published columns"), [shown], note)]


def reports(_: Tournament) -> list[Group]:
    fide = [
        Field("city", msg("City")),
        Field("federation", choices.FEDERATION, hint=msg("Such as {example}", example="GRE")),
        Field("arbiter", msg("Chief arbiter")),
        Field(
            "time_control_code",
            msg("Time control in seconds"),
            hint=msg("Such as {example}", example="5400+30"),
        ),
        Field("deputy_arbiters", msg("Deputy arbiters"), LINES, msg("One on each line.")),
        Field("round_dates", msg("Dates of the rounds"), LINES, _EACH_ROUND),
    ]
    us_chess = [
        Field("state", msg("State")),
        Field("zip_code", msg("ZIP code")),
        Field("uscf_affiliate_id", msg("Affiliate ID")),
        Field("uscf_td_id", msg("Chief director's ID")),
        Field("uscf_assistant_td_id", msg("Assistant director's ID")),
    ]
    note = msg("A report also takes the name, the dates and the time control of the event.")
    return [Group(msg("Rating reports"), fide, note), Group(msg("For US Chess"), us_chess)]


def fund(tournament: Tournament) -> list[Group]:
    sharing = {"": msg("Equally"), "hort": msg("By the Hort system"), "tiebreak": msg("By tiebreaks")}
    percent = msg("Write a percentage, such as 70%.")
    fields = [
        Field("currency", msg("Currency"), hint=msg("Printed with every amount, such as € or USD.")),
        select("prize_fund.sharing", msg("Tied players share cash"), sharing),
        Field("prize_fund.based_on", msg("Entries needed to pay in full"), NUMBER),
        Field("prize_fund.guaranteed", msg("Part that is guaranteed"), hint=percent, problem=percent),
        Field("prize_fund.unrated_limit", msg("Most cash for an unrated player")),
        flag("prize_fund.withdrawn", msg("Players who withdrew may win")),
    ]
    return [Group(msg("The prize fund"), fields), *team_forms.board_prizes(tournament)]


def section(tournament: Tournament, name: str) -> list[Group]:
    """Return those of the event's fields that a section can have of its own."""
    own, same = tournament.settings.own_of(name), msg("What you leave empty is as for the whole event.")
    basics, *others = (
        replace(group, fields=[_inherited(each, own) for each in group.fields if _is_own(each)], note=None)
        for form in (event, points, reports, fund)
        for group in form(tournament)
    )
    who = Field("who", msg("Who may enter"), hint=msg("The announcement prints this."))
    for_teams = has_teams(tournament.settings.of_section(name))
    others.insert(
        0, Group(msg("Tiebreaks"), [choices.tiebreaks("tiebreaks", own.tiebreaks, same, for_teams)])
    )
    return [
        Group(msg("Section {section}", section=name), [who, *fields_of([basics])], same),
        *(replace(group, is_folded=True) for group in others if group.fields),
    ]


def _is_own(field: Field) -> bool:
    return field.path[0] in keys_of(SectionSettings)


def _inherited(field: Field, own: SectionSettings) -> Field:
    """Empty now means the event's value, so the choice that was the default gets a word of its own."""
    if field.name == "prize_fund.based_on":
        return replace(field, name="based_on")
    if field.control is not Control.SELECT:
        return replace(field, usual="", hint=field.hint if field.control is LINES else None)
    if field.name == "rules":
        field = choices.rules_field(own)
    offered = dict(field.choices)
    words = {
        "acceleration": "none",
        "late_entry_bye": "zero",
        "prize_fund.sharing": "equal",
        "prize_fund.board_measure": "percentage",
        "prize_fund.board_by": "games",
    }
    if "" in offered:
        offered = {words.get(field.name, "no"): offered.pop(""), **offered}
    return replace(field, choices={"": msg("As for the event"), **offered})
