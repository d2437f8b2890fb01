"""Read the records that describe the tournament as a whole."""

import re
from typing import TypeVar

from swissopt.formats.trf.description import with_description
from swissopt.formats.trf.scoring import BB_RECORDS, read_points
from swissopt.formats.trf.source import Record, Source, printable, quoted
from swissopt.formats.trf.teams.settings import (
    SWISS_CODE,
    TEAM_RECORDS,
    is_team_code,
    team_signs,
    without_options,
)
from swissopt.models.messages import Argument, Message, msg, one_of, sentences
from swissopt.models.rounds import Color
from swissopt.models.settings import Settings
from swissopt.systems.protocol import System
from swissopt.systems.registry import BY_SHORT_NAME, NOT_IMPLEMENTED, TRF_DEFAULT, system_for_trf

T = TypeVar("T")

_EXTENSIONS = {"XXA", "XXC", "XXP", "XXR", "XXS", "XXZ", *BB_RECORDS}
_NUMBERED = {"001", "013", "240", "250", "260", "299", *TEAM_RECORDS, *(f"{n:02}2" for n in range(1, 23))}
_ROUNDS_FIELD = msg("the number of rounds")
_SYSTEM_FIELD = msg("the pairing system")
_COLORS = {"W": Color.WHITE, "WHITE": Color.WHITE, "B": Color.BLACK, "BLACK": Color.BLACK}
_XXC_COLORS = {"white1": Color.WHITE, "black1": Color.BLACK}


def read_header(source: Source, any_system: bool) -> Settings:
    """Return the settings that do not depend on the players."""
    _screen_teams(source)
    _screen_unknown_records(source)
    rules, baku = _system(source, any_system)
    counts = [
        (record, source.round_number(record, record.value, _ROUNDS_FIELD))
        for record in source.records("142", "XXR")
        if record.value.strip("0")
    ]
    settings = Settings(
        name=next((printable(record.value) for record in source.records("012")), ""),
        rounds=_agreed(source, counts, _ROUNDS_FIELD),
        rules=rules,
        first_color=_first_color(source),
        tiebreaks=_tiebreaks(source),
        points=read_points(source),
        acceleration="baku" if baku and not source.records("250", "XXA") else "",
    )
    return with_description(source, settings)


def numbers_by_line(source: Source) -> bool:
    """Whether the order of the player lines gives the pairing numbers (`XXC rank`)."""
    return any("rank" in record.value.lower().split() for record in source.records("XXC"))


def _screen_teams(source: Source) -> None:
    signs, clubs = team_signs(source), source.records("013")
    if signs and not source.records("310", "013"):
        raise source.error(
            signs[0],
            msg(
                "record {record} shows that this is a team event, but no record 310 or 013 lists a team. "
                "Add the teams, or remove this line if the event is for individuals.",
                record=signs[0].code,
            ),
        )
    if clubs and not signs and not any("individual" in r.value.lower() for r in source.records("092")):
        unclear = msg(
            "record 013 lists teams, but nothing says that they played matches, so this is read as an "
            'individual event. If they did, add the line "192 FIDE_TEAM".'
        )
        source.warn(clubs[0], unclear)


def _screen_unknown_records(source: Source) -> None:
    for code, (record, *_) in source.by_code.items():
        # A national rating record starts with a federation, and no federation starts like these.
        if code.startswith(("XX", "BB")) and code not in _EXTENSIONS:
            raise source.error(
                record,
                msg(
                    "swissopt does not know the record {record}, which may change the pairing. "
                    "Remove the line to go on without it.",
                    record=quoted(code),
                ),
            )
        if re.match(r"[0-9]{3}( |$)", record.text) and code not in _NUMBERED:
            source.warn(
                record, msg("record {record} is not part of the format and was skipped.", record=code)
            )


def _system(source: Source, any_system: bool) -> tuple[str, bool]:
    """Return the rule set, and whether Baku acceleration is asked for."""
    codes = [(record, record.value.upper()) for record in source.records("192") if record.value]
    codes = codes or [(record, code) for record in source.records("092") if (code := _code_of(record.value))]
    signs = team_signs(source)
    if signs and codes and codes[0][0].code == "192" and not is_team_code(codes[0][1]):
        _agreed(source, [(signs[0], "TEAM"), codes[0]], _SYSTEM_FIELD)
    default = SWISS_CODE if signs else TRF_DEFAULT.trf_code
    code = _agreed(source, codes, _SYSTEM_FIELD) or default
    system = (_team_system if signs else system_for_trf)(code.removesuffix("_BAKU"))
    if system is None:
        record = codes[0][0]
        fault = msg(
            "record {record} names {text}, a system that swissopt does not implement.",
            record=record.code,
            text=quoted(record.value),
        )
        if not any_system:
            remedy = msg("To go on under other rules, name them with {argument}.", argument=Argument("rules"))
            raise source.error(record, sentences(fault, remedy))
        source.warn(record, sentences(fault, msg("Its results are read, but new rounds follow other rules.")))
    return (system or system_for_trf(default) or TRF_DEFAULT).name, code.endswith("_BAKU")


def _team_system(code: str) -> System | None:
    """A team round robin has the codes of an individual one, with TEAM in them."""
    code = without_options(code)
    if code != SWISS_CODE and (individual := system_for_trf(code.replace("_TEAM_", "_"))):
        code = individual.trf_code.replace("_", "_TEAM_", 1)
    return system_for_trf(code) if "TEAM" in code else None


def _code_of(description: str) -> str:
    """Return the 192 code that the free text of 092 plainly stands for, if any."""
    text = description.upper()
    if re.fullmatch(r"(FIDE|BERGER|CUSTOM)_\w+", text):  # bbpPairings' generator puts the code here
        return text
    for word in re.findall(r"\w+", text.lower()):
        # "Dutch" is also a nationality, and that system is assumed anyway.
        if (system := BY_SHORT_NAME.get(word)) and system is not TRF_DEFAULT:
            return system.trf_code
        if word in NOT_IMPLEMENTED:
            return f"FIDE_{word.upper()}"
    if re.search(r"ROUND[- _]?ROBIN", text) and "SWISS" not in text:
        return "FIDE_DOUBLEROUNDROBIN" if "DOUBLE" in text else "FIDE_ROUNDROBIN"
    return ""


def _first_color(source: Source) -> Color | None:
    colors = []
    for record in source.records("152", "XXC"):
        for word in record.value.split():
            if record.code == "XXC" and word.lower() == "rank":
                continue
            color = _COLORS.get(word.upper()) if record.code == "152" else _XXC_COLORS.get(word.lower())
            if color is None:
                choices = ["W", "B"] if record.code == "152" else [*_XXC_COLORS, "rank"]
                raise source.error(
                    record,
                    msg(
                        "record {record} has {text}. Write {choices}.",
                        record=record.code,
                        text=quoted(word),
                        choices=one_of(choices),
                    ),
                )
            colors.append((record, color))
    return _agreed(source, colors, msg("the initial color"))


def _tiebreaks(source: Source) -> tuple[str, ...] | None:
    records = [record for record in source.records("212") + source.records("202") if record.value]
    if not records:
        return None
    record = records[0]
    codes = printable(record.value).upper().replace(",", " ").split()
    if record.code == "212" and codes[:1] != ["PTS"]:
        return tuple(codes if "PTS" in codes else [*codes, "PTS"])
    return tuple(code for code in codes if code != "PTS")


def _agreed(source: Source, values: list[tuple[Record, T]], what: Message) -> T | None:
    """Return the value that all these records give, or None if there are none."""
    for record, value in values:
        if value != values[0][1]:
            raise source.error(
                record,
                msg(
                    "record {record} and record {other} on line {line} disagree ({field}). "
                    "Remove the wrong one.",
                    record=record.code,
                    other=values[0][0].code,
                    line=values[0][0].line,
                    field=what,
                ),
            )
    return values[0][1] if values else None
