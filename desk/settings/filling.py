"""A form as the director filled it in: what differs from the settings that it showed, and what is wrong."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from swissopt.api.configuring import OVERTAKEN, Plain, SettingsError
from swissopt.desk.settings.fields import Field, Group, fields_of, nested
from swissopt.desk.visit import Visit
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg, sentences


@dataclass
class Filling:
    groups: Sequence[Group]
    typed: dict[str, list[str]] = field(default_factory=dict)  # only the fields that were changed
    problems: dict[str, Message] = field(default_factory=dict)

    @classmethod
    def sent(cls, visit: Visit, groups: Sequence[Group], seen: Plain) -> "Filling":
        """A field that was left as it was shown is no change, so it cannot undo somebody else's."""
        # `visit.texts` would strip an empty first line, which keeps the place of round 1.
        typed = (
            (each, each.typed([text for text in visit.form.getlist(each.name) if isinstance(text, str)]))
            for each in fields_of(groups)
        )
        return cls(groups, {each.name: texts for each, texts in typed if each.is_changed(texts, seen)})

    @property
    def changes(self) -> Plain:
        changed = (each for each in fields_of(self.groups) if each.name in self.typed)
        return nested({each.path: each.given(self.typed[each.name]) for each in changed})

    def texts(self, each: Field, values: Plain) -> list[str]:
        return self.typed.get(each.name, each.shown(values))

    def is_open(self, group: Group, values: Plain) -> bool:
        return any(self.texts(each, values) or each.name in self.problems for each in group.fields)

    def refuse(
        self, error: SettingsError, within: tuple[str, ...], incomplete: Message | None
    ) -> list[Message]:
        """Put each problem beside its field, and return what is to be said above the form.

        `within` is the table that the form stands for. `incomplete` says what that table as a whole lacks.
        """
        fields, others = {(*within, *each.path): each for each in fields_of(self.groups)}, []
        for place, problem in error.found:
            keys = tuple(key for key in place if isinstance(key, str))
            if each := fields.get(keys):
                self.problems[each.name] = problem if problem == OVERTAKEN else each.problem or problem
            else:
                others.append(incomplete if incomplete and len(keys) == 1 else problem)
        marked = msg("Correct the marked fields.") if self.problems else None
        return [InputError(sentences(msg("Nothing was saved."), marked, *others)).message]


def seen_in(visit: Visit) -> Plain | None:
    """Return the values that a form showed, which it carries back. A form for something new has none."""
    try:
        seen = json.loads(visit.text("seen"))
    except (ValueError, RecursionError):
        seen = ""
    if seen is not None and not isinstance(seen, dict):
        raise InputError(msg("This form is incomplete. Open it again."))
    return seen
