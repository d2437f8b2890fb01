"""What a team competition chooses: the type in `192`, and the records `320`, `352` and `362`."""

import re
from dataclasses import replace
from fractions import Fraction

from swissopt.formats.trf.source import Record, Source, quoted
from swissopt.models.messages import msg
from swissopt.models.teams.settings import MAX_BOARDS, ColorType, Score, TeamSettings

SWISS_CODE = "FIDE_TEAM"
MATCH_POINTS, GAME_POINTS = msg("the match points"), msg("the game points")
SCORES = {"MP": Score.MATCH_POINTS, "GP": Score.GAME_POINTS}
BY_GAME_POINTS = "### swissopt primary score: game points"  # where record 192 cannot say so
MATCH_RESULTS = {"TW": "win", "TD": "draw", "TL": "loss"}

_SWISS = re.compile(SWISS_CODE + r"(?:_TYPE(?P<type>[AB]))?_(?P<scores>MP_GP|GP_MP|MP|GP)(?:_BAKU)?")
_CUSTOM_BY_GAME_POINTS = "CUSTOM_TEAM_SWISS_GP"
TEAM_RECORDS = ("300", "310", "320", "330", "352", "362", "801", "802")
_TEAMS = re.compile(r"(?i)(?:\b|_)teams?(?:\b|_)(?! (?:prize|troph|award))")


def team_signs(source: Source) -> list[Record]:
    """Return the records that make this a team event. An individual event may list clubs in 013."""
    signs = source.records(*TEAM_RECORDS)
    signs += [record for record in source.records("192") if "TEAM" in record.value.upper()]
    described = (record for record in source.records("092") if "individual" not in record.value.lower())
    return sorted([*signs, *(record for record in described if _TEAMS.search(record.value))])


def is_team_code(code: str) -> bool:
    return any(word in code for word in ("TEAM", "SCHILLER", "SCHEVENINGEN"))


def without_options(code: str) -> str:
    """Return a code of record 192 without the color type and the scores, which are settings here."""
    return SWISS_CODE if _SWISS.fullmatch(code) else code


def with_options(code: str, settings: TeamSettings) -> str:
    """Return a system's code for record 192. Only the Swiss has options there."""
    if code != SWISS_CODE:
        return code
    scores = [
        key for score in (settings.primary, settings.primary.other) for key in SCORES if SCORES[key] is score
    ]
    color_type = [] if settings.color_type is ColorType.NONE else [f"TYPE{settings.color_type.upper()}"]
    return "_".join([code, *color_type, *(scores if settings.secondary_for_colors else scores[:1])])


def color_sequence(settings: TeamSettings) -> str:
    return "".join(settings.color_on(board).name[0] for board in range(1, settings.boards + 1))


def read_team_settings(source: Source) -> TeamSettings:
    """Return what the records state. Without 352, the games must show the boards and their colors."""
    settings = TeamSettings()
    if any(record.text == BY_GAME_POINTS for record in source.records("###")):
        settings = replace(settings, primary=Score.GAME_POINTS)
    for record in source.records("192") or source.records("092"):
        if code := _SWISS.fullmatch(record.value.upper()):
            settings = replace(
                settings,
                color_type=ColorType((code["type"] or "none").lower()),
                primary=SCORES[code["scores"][:2]],
                secondary_for_colors="_" in code["scores"],
            )
        elif record.value.upper() == _CUSTOM_BY_GAME_POINTS:
            settings = replace(settings, primary=Score.GAME_POINTS)
    if record_352 := only_record(source, "352"):
        settings = with_board_colors(settings, _board_colors(source, record_352))
    if record_362 := only_record(source, "362"):
        points = _match_points(source, record_362)
        win, draw, loss = (points.get(code, getattr(settings, key)) for code, key in MATCH_RESULTS.items())
        settings = replace(settings, win=win, draw=draw, loss=loss)
        if any(settings.faults()):
            fault = msg(
                "the match points in record 362 must fall from TW through TD to TL. "
                'Write them as in "362 TW 2.0   TD 1.0   TL 0.0".'
            )
            raise source.error(record_362, fault)
    if record_320 := only_record(source, "320"):
        match_points, game_points = both_scores(source, record_320, 4, 9)
        settings = replace(settings, bye_match_points=match_points, bye_game_points=game_points)
    return settings


def with_board_colors(settings: TeamSettings, colors: str) -> TeamSettings:
    usual = TeamSettings().board_colors
    is_usual = (usual * len(colors)).startswith(colors)
    return replace(settings, boards=len(colors), board_colors=usual if is_usual else colors)


def only_record(source: Source, code: str) -> Record | None:
    """Return the record that a file may have once."""
    records = [record for record in source.records(code) if record.value]
    for record in records[1:]:
        if record.value != records[0].value:
            raise source.error(
                record,
                msg(
                    "record {record} is already on line {line}. Remove the wrong one.",
                    record=code,
                    line=records[0].line,
                ),
            )
    return next(iter(records), None)


def both_scores(
    source: Source, record: Record, match_at: int, game_at: int
) -> tuple[Fraction | None, Fraction | None]:
    """Return the match points and the game points in the four columns from each index, unless blank."""
    read = source.signed_points if record.code == "299" else source.points
    first, second = record.text[match_at - 1 : match_at + 5], record.text[game_at : game_at + 5]
    return (
        read(record, first, MATCH_POINTS) if first.strip() else None,
        read(record, second, GAME_POINTS) if second.strip() else None,
    )


def _board_colors(source: Source, record: Record) -> str:
    colors = "".join(record.value.upper().split())
    if not re.fullmatch("W[WB]*", colors) or len(colors) > MAX_BOARDS:
        raise source.error(
            record,
            msg(
                "record 352 has {text}. Write W or B for each board, starting with W, as in "
                '"352 WBWB". A match has at most {limit} boards.',
                text=quoted(record.value),
                limit=MAX_BOARDS,
            ),
        )
    return colors


def _match_points(source: Source, record: Record) -> dict[str, Fraction]:
    words = re.findall(r"[A-Z]+|[^A-Z\s]+", record.value.upper())
    points = {}
    for symbol, text in zip(words[::2], [*words[1::2], ""], strict=False):
        if symbol not in MATCH_RESULTS:
            raise source.error(
                record,
                msg("record 362 has the unknown symbol {symbol}. Use TW, TD or TL.", symbol=quoted(symbol)),
            )
        points[symbol] = source.points(record, text, msg("the value of {code}", code=symbol))
    return points
