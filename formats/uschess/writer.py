"""Lay out the event, its sections and their players as the three tables of format 2C."""

from collections.abc import Iterator, Sequence
from datetime import date

from swissopt.formats.trf.romanize import romanize
from swissopt.formats.trf.source import printable
from swissopt.formats.uschess.crosstable import Crosstable
from swissopt.formats.uschess.dbase import dbase_table
from swissopt.formats.uschess.requirements import TIME_CONTROL_WIDTH, time_control_text
from swissopt.models.dates import end_date, start_date
from swissopt.models.messages import Warn, warning
from swissopt.models.rated import is_fide_rated
from swissopt.models.settings import Settings
from swissopt.models.time_control import TimeControl, parse_time_control

Record = dict[str, object]

# Each table's fields in their order, with their widths.
_EVENT = {
    "H_FORMAT": 5,
    "H_PROGRAM": 10,
    "H_EVENT_ID": 12,
    "H_NAME": 35,
    "H_TOT_SECT": 2,
    "H_BEG_DATE": 8,
    "H_END_DATE": 8,
    "H_AFF_ID": 8,
    "H_CITY": 21,
    "H_STATE": 2,
    "H_ZIPCODE": 10,
    "H_COUNTRY": 21,
    # The format gives the last field 255 characters, which is one more than dBase III allows.
    "H_SENDCROS": 1,
    "H_CTD_ID": 8,
    "H_ATD_ID": 8,
    "H_OTHER_TD": 254,
}
_SECTION = {
    "S_EVENT_ID": 12,
    "S_SEC_NUM": 2,
    "S_SEC_NAME": 30,
    "S_R_SYSTEM": 1,
    "S_TIMECTL": TIME_CONTROL_WIDTH,
    "S_CTD_ID": 8,
    "S_ATD_ID": 8,
    "S_TRN_TYPE": 1,
    "S_TOT_RNDS": 2,
    "S_LST_PAIR": 4,
    "S_BEG_DATE": 8,
    "S_END_DATE": 8,
    "S_SCH_LVL": 1,
    "S_GR_PRIX": 1,
    "S_GP_PTS": 3,
    "S_FIDE": 1,
}
_PLAYER = {
    "D_EVENT_ID": 12,
    "D_SEC_NUM": 2,
    "D_PAIR_NUM": 4,
    "D_MEM_ID": 8,
    "D_NAME": 30,
    "D_STATE": 2,
    "D_RATING": 4,
}
_ROUND_WIDTH = 7


def report_files(
    settings: Settings, tables: Sequence[Crosstable], today: date, warn: Warn
) -> dict[str, bytes]:
    """Return the three files by name. `requirements.report_faults` must have found nothing."""
    rounds = [f"D_RND{number:02}" for number in range(1, max(table.rounds for table in tables) + 1)]
    numbered = list(enumerate(tables, start=1))
    sections = [_section(number, table, warn) for number, table in numbered]
    players = [record for number, table in numbered for record in _players(number, table, rounds, warn)]
    return {
        "THEXPORT.DBF": dbase_table(_EVENT, [_event(settings, sections, warn)], today),
        "TSEXPORT.DBF": dbase_table(_SECTION, sections, today),
        "TDEXPORT.DBF": dbase_table(_PLAYER | dict.fromkeys(rounds, _ROUND_WIDTH), players, today),
    }


def _event(settings: Settings, sections: Sequence[Record], warn: Warn) -> Record:
    return {
        "H_FORMAT": "2C",
        "H_PROGRAM": "swissopt",
        "H_NAME": _fitted(settings.name, _EVENT["H_NAME"], warn),
        "H_TOT_SECT": len(sections),
        "H_BEG_DATE": min(str(section["S_BEG_DATE"]) for section in sections),
        "H_END_DATE": max(str(section["S_END_DATE"]) for section in sections),
        "H_AFF_ID": settings.uscf_affiliate_id.upper(),
        "H_CITY": _fitted(settings.city, _EVENT["H_CITY"], warn),
        "H_STATE": settings.state.upper(),
        "H_ZIPCODE": settings.zip_code,
        "H_COUNTRY": "USA",
        "H_SENDCROS": "N",
        "H_CTD_ID": settings.uscf_td_id,
        "H_ATD_ID": settings.uscf_assistant_td_id,
    }


def _section(number: int, table: Crosstable, warn: Warn) -> Record:
    settings = table.section.settings
    control = parse_time_control(settings.time_control)
    return {
        "S_SEC_NUM": number,
        "S_SEC_NAME": _fitted(table.section.name or "Main", _SECTION["S_SEC_NAME"], warn),
        "S_R_SYSTEM": _rating_system(control),
        "S_TIMECTL": time_control_text(control),
        "S_CTD_ID": settings.uscf_td_id,
        "S_ATD_ID": settings.uscf_assistant_td_id,
        "S_TRN_TYPE": "S",  # which lists the games round by round, and so holds any system
        "S_TOT_RNDS": table.rounds,
        "S_LST_PAIR": len(table.players),
        "S_BEG_DATE": f"{start_date(settings):%Y%m%d}",
        "S_END_DATE": f"{end_date(settings):%Y%m%d}",
        "S_SCH_LVL": "N",
        "S_GR_PRIX": "N",
        "S_GP_PTS": 0,
        "S_FIDE": "Y" if is_fide_rated(settings) else "N",
    }


def _rating_system(control: TimeControl) -> str:
    """Return regular, dual or quick (rule 5C). Blitz has no letter of its own."""
    return "R" if control.player_minutes > 65 else "D" if control.player_minutes >= 30 else "Q"


def _players(section: int, table: Crosstable, rounds: Sequence[str], warn: Warn) -> Iterator[Record]:
    for number, (player, row) in enumerate(zip(table.players, table.rows(len(rounds)), strict=True), start=1):
        yield {
            "D_SEC_NUM": section,
            "D_PAIR_NUM": number,
            "D_MEM_ID": player.uscf_id,
            "D_NAME": _fitted(player.name, _PLAYER["D_NAME"], warn),
            "D_RATING": player.rating or 0,
            **dict(zip(rounds, row, strict=True)),
        }


def _fitted(text: str, width: int, warn: Warn) -> str:
    """Return a name in ASCII and cut to its field, with a warning if that loses any of it."""
    spelled = printable(romanize(printable(text)))
    if len(spelled) > width or spelled.count("?") > text.count("?"):
        warn(
            warning(
                "The name {name!r} does not fit a US Chess report and is written as {written!r}.",
                name=text,
                written=spelled[:width],
            )
        )
    return spelled[:width]
