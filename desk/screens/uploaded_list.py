"""An entry list that was sent, and how it reads under the columns and the encoding that were chosen."""

import secrets
from collections import OrderedDict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from swissopt.desk.visit import Visit
from swissopt.formats.intake.brought_list import BroughtList, map_columns, read_brought_list
from swissopt.formats.intake.choices import Choices
from swissopt.formats.intake.mapping import OWN, ColumnMapping, Doubt, Reason
from swissopt.models.errors import InputError, SwissoptError
from swissopt.models.messages import Message, msg
from swissopt.models.teams.settings import TeamSettings

FIELD_LABELS = {
    OWN: msg("Only keep it"),
    "name": msg("Name"),
    "last_name": msg("Last name"),
    "first_name": msg("First name"),
    "rating": msg("Rating"),
    "section": msg("Section"),
    "club": msg("Club"),
    "id": msg("Id"),
    "title": msg("Title"),
    "federation": msg("Federation"),
    "fide_id": msg("FIDE ID"),
    "uscf_id": msg("US Chess ID"),
    "sex": msg("Sex"),
    "birth_date": msg("Date of birth"),
    "tags": msg("Tags"),
    "seed": msg("Place in the seeding"),
    "first_round": msg("First round"),
    "last_round": msg("Last round"),
    "late": msg("Late entry"),
    "house": msg("House player"),
    "byes": msg("Byes"),
    "table": msg("Fixed table"),
}
_TEAM_LABELS = {"team": msg("Team"), "board": msg("Place in the team")}
ENCODINGS = {
    "": msg("Recognize it"),
    "utf-8": msg("Unicode (UTF-8)"),
    "cp1253": msg("Windows-1253 (Greek)"),
    "cp1252": msg("Windows-1252 (Western)"),
    "cp1250": msg("Windows-1250 (Central European)"),
    "cp1251": msg("Windows-1251 (Cyrillic)"),
    "cp1254": msg("Windows-1254 (Turkish)"),
}
_MOST_HELD = 4
# Lists wait here, and not on disk, between being sent and being confirmed. Each has its name and content.
_held: OrderedDict[str, tuple[str, bytes]] = OrderedDict()


def hold(visit: Visit) -> str:
    """Keep the list that a form has sent as a file or as pasted text, and return the key to it."""
    upload, pasted = visit.upload("file"), visit.form.get("pasted")
    if upload is None:
        if not isinstance(pasted, str) or not pasted.strip():
            raise InputError(msg("Choose a file, or paste the list."))
        upload = visit.voice.say(msg("The pasted list")), pasted.encode("utf-8-sig", errors="replace")
    key = secrets.token_urlsafe(8)
    _held[key] = upload
    while len(_held) > _MOST_HELD:
        _held.popitem(last=False)
    return key


def chosen_encoding(visit: Visit) -> str | None:
    """An encoding's name picks a module to load, so only those of the form are taken."""
    if (encoding := visit.text("encoding")) not in ENCODINGS:
        raise InputError(msg("Choose one of the encodings that are listed."))
    return encoding or None


@dataclass
class Reading:
    """As much of a list as could be read. Either `brought` is there, or `problem` says why it is not."""

    file: str
    fields: dict[str, Message]  # what a column can be taken for
    mapping: ColumnMapping | None = None
    brought: BroughtList | None = None
    problem: Message | None = None
    warnings: list[Message] = field(default_factory=list)

    @property
    def undecided(self) -> set[int]:
        """The columns between which the director has to choose."""
        doubts = self.mapping.doubts if self.mapping else ()
        return {n for d in doubts if d.blocking and d.reason is Reason.SEVERAL for n in d.candidates}

    def required(self) -> BroughtList:
        if self.brought is None:
            assert self.problem is not None
            raise InputError(self.problem)
        return self.brought


def read_held(visit: Visit, teams: TeamSettings | None = None, *, is_newer: bool = False) -> Reading:
    """`teams` is given for a team event. Its newer list may lack the teams, as one of new ratings does."""
    if (held := _held.get(visit.text("list"))) is None:
        raise InputError(msg("The desk no longer holds that list. Send it again."))
    (name, data), encoding = held, chosen_encoding(visit)
    reading = Reading(name, FIELD_LABELS | _TEAM_LABELS if teams else FIELD_LABELS)
    headed = {"name": [visit.text("heading")]} if visit.text("heading") else {}
    try:
        # If the choices contradict each other, the columns must still be there to be chosen again.
        reading.mapping = map_columns(data, lambda _: None, headed, name=name, encoding=encoding, teams=teams)
        choices = _choices(visit, reading.mapping, reading.fields, headed)
        reading.mapping = map_columns(
            data, lambda _: None, choices, name=name, encoding=encoding, teams=teams
        )
        _require_decided(reading.mapping, reading.fields, is_newer)
        reading.brought = read_brought_list(
            data,
            reading.warnings.append,
            choices,
            name=name,
            encoding=encoding,
            settle=_as_shown,
            teams=teams,
        )
    except SwissoptError as error:
        reading.problem = error.message
    return reading


def _choices(visit: Visit, mapping: ColumnMapping, fields: Collection[str], headed: Choices) -> Choices:
    """A choice of the team's column lapses when the rules no longer pair teams."""
    choices = {name: list(texts) for name, texts in headed.items()}
    for column in mapping.columns:
        if (chosen := visit.text(f"column-{column.number}")) in fields:
            choices.setdefault(chosen, []).append(column.reference)
    return choices


def _require_decided(mapping: ColumnMapping, fields: Mapping[str, Message], is_newer: bool) -> None:
    for doubt in mapping.doubts:
        can_do_without = is_newer and doubt.field == "team" and not doubt.candidates
        if doubt.blocking and not can_do_without:
            raise InputError(msg("Choose which column holds this: {field}.", field=fields[doubt.field]))


def _as_shown(doubt: Doubt, mapping: ColumnMapping) -> tuple[int, ...]:
    """The page marks each doubtful column, so a director who goes on has agreed to what it shows."""
    return mapping.sources.get(doubt.field, ())
