"""Fill the HTML templates in a voice. Every value is escaped, and a name that a template lacks is an error.

A template's own words go in `{% trans %}` or `_()`, and a `Message` that it prints is said by the voice.
"""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from swissopt.models.messages import Action, Message, Voice
from swissopt.reports.text import said

TEMPLATES = Path(__file__).with_name("templates")


def render(template_name: str, voice: Voice, /, **context: object) -> str:
    """Return a file of `templates/` as a page that needs nothing outside itself."""
    return template(template_name, voice).render(context)


def template(name: str, voice: Voice) -> Template:
    return environment_of(voice).get_template(name)


@lru_cache(maxsize=8)
def environment_of(voice: Voice) -> Environment:
    def spoken(value: object) -> object:
        return said(value, voice) if isinstance(value, (Message, Action)) else value

    def filled(wording: Message, values: Mapping[str, object]) -> Markup:
        # The wording is ours or a catalog's, and may hold tags. The % operator escapes the values.
        return Markup(voice.wording(wording)) % {name: spoken(value) for name, value in values.items()}

    def gettext(text: str, /, **values: object) -> Markup:
        return filled(Message(text), values)

    def ngettext(one: str, many: str, count: int, /, **values: object) -> Markup:
        return filled(Message(one, {"count": count}, plural=many), {"num": count, **values})

    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        extensions=["jinja2.ext.i18n"],
        finalize=spoken,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    # Jinja's own wrappers would put a Message into a sentence with str(), which is always English.
    environment.globals.update(gettext=gettext, ngettext=ngettext, language=voice.language)
    environment.newstyle_gettext = True  # type: ignore[attr-defined]
    environment.filters["said"] = spoken
    environment.policies["ext.i18n.trimmed"] = True
    return environment
