"""Give each field the column with the best evidence, and note what is left in doubt."""

from collections.abc import Sequence

from swissopt.formats.intake.choices import Choices, chosen_columns, reference
from swissopt.formats.intake.evidence import ListColumn, Weight
from swissopt.formats.intake.heading_cues import cues, rating_preference
from swissopt.formats.intake.mapping import OWN, Certainty, ColumnMapping, Doubt, MappedColumn, Reason
from swissopt.formats.intake.team_columns import TEAM_FIELDS, announced_headings, candidates
from swissopt.formats.sheets.entry_fields import FIELDS, LAYOUT, NAME_FIELDS
from swissopt.models.players import fold
from swissopt.models.teams.settings import TeamSettings

_SAMPLES = 3


def judge(
    columns: Sequence[ListColumn], choices: Choices, file: object, teams: TeamSettings | None = None
) -> ColumnMapping:
    """`teams` is given for a team event, whose list also has a team and perhaps a board for each player."""
    return _Judgment(columns, chosen_columns(choices, columns, file), teams).mapping()


def _merit(column: ListColumn, field: str) -> tuple[Weight, bool, int]:
    weight = column.weights[field]
    preference = rating_preference(column.heading) if field == "rating" else field in cues(column.heading)
    # A form may have an empty "Name", for those who sign in, beside the question that asks for one.
    is_idle = field in NAME_FIELDS and not column.texts
    return Weight.POSSIBLE if is_idle else weight, bool(column.telling), preference


def _numbers(columns: Sequence[ListColumn]) -> tuple[int, ...]:
    return tuple(column.number for column in columns)


class _Judgment:
    def __init__(
        self, columns: Sequence[ListColumn], chosen: dict[str, list[ListColumn]], teams: TeamSettings | None
    ) -> None:
        self.columns, self.chosen = columns, chosen
        self.taken = {field: found for field, found in chosen.items() if found and field != OWN}
        self.settled = {column.number for found in chosen.values() for column in found}
        self.doubts: list[Doubt] = []
        for field, heading in announced_headings(teams).items() if teams else ():
            self._take_for_teams(field, heading)
        for field in FIELDS:
            self._take(field)
        self._take_fide_numbers()
        self._reconcile_names()
        for field in FIELDS:
            if field not in chosen and (doubt := self._doubt(field)):
                self.doubts.append(doubt)

    def mapping(self) -> ColumnMapping:
        sources = {field: _numbers(found) for field, found in self.taken.items()}
        return ColumnMapping(tuple(map(self._mapped, self.columns)), sources, tuple(self.doubts))

    def _field_of(self, column: ListColumn) -> str:
        return next((field for field, found in self.taken.items() if column.number in _numbers(found)), OWN)

    def _free(self, field: str, least: Weight) -> list[ListColumn]:
        """The columns that are not spoken for and look more like this field than any other, best first."""
        found = [
            column
            for column in self.columns
            if next(iter(column.weights), None) == field
            and column.weights[field] >= least
            and column.number not in self.settled
            and self._field_of(column) == OWN
        ]
        return sorted(found, key=lambda column: _merit(column, field), reverse=True)

    def _take(self, field: str) -> None:
        if field not in self.chosen and (found := self._free(field, Weight.LIKELY)):
            self.taken[field] = found[:1]

    def _take_for_teams(self, field: str, heading: str) -> None:
        """These come first, so that "Team name" or a column of board numbers is taken for nothing else."""
        if field in self.chosen or LAYOUT.field_of(heading):  # the settings may name a field, such as `club`
            return
        free = [c for c in self.columns if c.number not in self.settled and self._field_of(c) == OWN]
        found = candidates(field, heading, free)
        if len(found) == 1:
            self.taken[field] = found
        elif found or field == "team":
            reason = Reason.SEVERAL if found else Reason.UNCLEAR
            self.doubts.append(Doubt(field, reason, _numbers(found), blocking=True))

    def _take_fide_numbers(self) -> None:
        """FIDE's own list says only "ID Number". The federations beside it show whose numbers they are."""
        if "federation" not in self.taken or "fide_id" in {*self.taken, *self.chosen}:
            return
        for column in self._free("uscf_id", Weight.POSSIBLE) + self._free("fide_id", Weight.POSSIBLE):
            if column.number == 1 and "fide_id" in column.weights:
                self.taken["fide_id"] = [column]

    def _reconcile_names(self) -> None:
        """A name is in one column or in two, and a further column must not be mixed into it."""
        guessed = [
            field
            for field in NAME_FIELDS
            if field in self.taken
            and field not in self.chosen
            and self.taken[field][0].weights[field] < Weight.USUAL
        ]
        parts = [field for field in NAME_FIELDS if field != "name" and field in self.taken]
        if "name" not in self.taken:
            return
        if (
            len(parts) == 2
            and "name" not in self.chosen
            and ("name" in guessed or self.chosen.keys() & parts)
        ):
            del self.taken["name"]
        elif len(parts) == 2 or all(" " in text for text in self.taken["name"][0].telling):
            for field in set(parts) & set(guessed):
                del self.taken[field]

    def _doubt(self, field: str) -> Doubt | None:
        if field in self.taken:
            return self._rivalry(field, self.taken[field][0])
        if field in NAME_FIELDS:
            return self._missing_name() if field == "name" else None
        if possible := self._free(field, Weight.POSSIBLE):
            return Doubt(field, Reason.UNCLEAR, _numbers(possible))
        contradicted = self._free(field, Weight.CONTRADICTED)
        return Doubt(field, Reason.UNREADABLE, _numbers(contradicted)) if contradicted else None

    def _rivalry(self, field: str, holder: ListColumn) -> Doubt | None:
        rivals = [
            column for column in self._free(field, Weight.POSSIBLE) if self._is_rival(column, field, holder)
        ]
        if not rivals:
            return None
        # A wrong name or rating spoils the event, so a tie between two such columns is never broken by order.
        is_tied = field in holder.weights and _merit(rivals[0], field) == _merit(holder, field)
        blocking = is_tied and field in ("id", "rating", *NAME_FIELDS)
        return Doubt(field, Reason.SEVERAL, _numbers([holder, *rivals]), blocking)

    @staticmethod
    def _is_rival(column: ListColumn, field: str, holder: ListColumn) -> bool:
        if not column.telling or column.texts == holder.texts:
            return False
        is_named = field in ("rating", "byes") and field in cues(column.heading)
        return column.weights[field] >= Weight.LIKELY or is_named or not holder.telling

    def _missing_name(self) -> Doubt | None:
        if self.taken.keys() & NAME_FIELDS:
            return None
        return Doubt("name", Reason.UNCLEAR, _numbers(self._free("name", Weight.POSSIBLE)), blocking=True)

    def _mapped(self, column: ListColumn) -> MappedColumn:
        field = self._field_of(column)
        # Any words could be a name, which is worth saying only if the heading says so too.
        alternatives = tuple(
            other for other in column.weights if other != field and (other != "name" or cues(column.heading))
        )
        return MappedColumn(
            column.number,
            column.heading,
            reference(column, self.columns),
            tuple(dict.fromkeys(column.texts))[:_SAMPLES],
            field,
            self._certainty(column, field, alternatives),
            alternatives,
        )

    def _certainty(self, column: ListColumn, field: str, alternatives: Sequence[str]) -> Certainty:
        if column.number in self.settled:
            return Certainty.CHOSEN
        if any(column.number in doubt.candidates for doubt in self.doubts):
            return Certainty.DOUBTFUL
        if field in TEAM_FIELDS:
            return Certainty.SURE if fold(column.heading) == field else Certainty.LIKELY
        is_sure = not alternatives if field == OWN else column.weights[field] >= Weight.USUAL
        return Certainty.SURE if is_sure else Certainty.LIKELY
