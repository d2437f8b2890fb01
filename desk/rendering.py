"""Fill the desk's templates. They may also use those of the printed pages."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader
from markupsafe import Markup

from swissopt.desk.voice import DeskVoice, step_label
from swissopt.models.messages import Action, Message
from swissopt.reports.pages.templating import environment_of
from swissopt.reports.text import printable


def render(name: str, voice: DeskVoice, /, **context: object) -> str:
    return _environment(voice).get_template(name).render(context)


@lru_cache(maxsize=8)
def _environment(voice: DeskVoice) -> Environment:
    def paragraphs(message: Message, buttons: Iterable[Action] = ()) -> Markup:
        """What a terminal shows in backticks is set in bold. A line that only names a button is dropped."""
        labels = {voice.action(action) for action in buttons}
        said = (row for row in voice.say(message).split("\n") if row.strip(" `") not in labels)
        rows = (printable(row).split("`") for row in said)
        return Markup("<br>").join(
            Markup().join(Markup("<b>%s</b>") % part if n % 2 else part for n, part in enumerate(row))
            for row in rows
        )

    pages = environment_of(voice)
    assert pages.loader is not None
    own = FileSystemLoader(Path(__file__).with_name("templates"))
    desk = pages.overlay(loader=ChoiceLoader([own, pages.loader]))
    desk.filters = {**pages.filters, "paragraphs": paragraphs, "step_label": step_label}
    return desk
