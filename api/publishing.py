"""What leaves the director's desk: the report, the crosstable, a round robin's schedule and the TRF.

Each of these loads its own heavy parts, so that none waits for another's templates or solver.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from swissopt.api.wall import rewriting
from swissopt.formats.single_file import write_file
from swissopt.formats.store import Outcome, State, Store
from swissopt.models.errors import InputError, SwissoptError
from swissopt.models.messages import Message, Voice, Warn, msg, sentences, warning
from swissopt.models.tournament import Tournament
from swissopt.reports.exports import tables
from swissopt.reports.pages.files import REPORT, require_own, require_page_name, section_report, version_of
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

if TYPE_CHECKING:
    from swissopt.reports.pages.report import Report
    from swissopt.reports.pages.wall import Wall
    from swissopt.reports.pages.why_views import Seats
    from swissopt.systems.event.schedule import Schedule
    from swissopt.systems.explainer import Explainer

Progress = Callable[[Sequence["Seats"]], Iterable["Seats"]]


class Draft(NamedTuple):
    """A report, and where it goes. Its reasons take a solve each, so they are added in a later step."""

    report: "Report"
    path: Path | None


class RatingReport(NamedTuple):
    tournament: Tournament  # the part that the file holds
    text: str
    advice: Message | None  # what the file would need for rating, if the event does not say that it is rated


def report(
    store: Store,
    voice: Voice,
    path: Path | None = None,
    *,
    round: int | None = None,
    section: str | None = None,
    why: bool | None = None,
) -> Outcome[str]:
    """Return the report's HTML, and write it to `path`, or else into the event's folder if it has one."""
    from swissopt.reports.pages.report import report_html

    # One section's page does not bring report.html up to date, so it must not say that it has.
    with rewriting(store, path) if section is None else nullcontext():
        state, draft, lacking = draft_report(store, path, round=round, section=section)
        messages = () if why is False else lacking
        if draft.report.wants_reasons(why):
            draft, failures = _explained(draft, iter)
            messages += failures
        page = report_html(draft.report, voice)
        if draft.path:
            write_file(draft.path, page)
    return Outcome(state, page, messages)


def draft_report(
    store: Store,
    path: Path | None = None,
    *,
    round: int | None = None,
    section: str | None = None,
    crosstable: Path | None = None,
) -> Outcome[Draft]:
    """Gather the report without its reasons, and warn of each section that can have none.

    Both files' names are checked before either is written.
    """
    from swissopt.reports.pages.report import Report
    from swissopt.reports.pages.wall import wall_of

    if path:
        require_page_name(path, REPORT)
    if crosstable:
        tables.require_exportable(crosstable)
    state = store.read()
    wall = wall_of(state.tournament, round, section)
    lacking: list[Message] = []
    page = Report(wall, _explainers(state, wall, lacking.append))
    return Outcome(state, Draft(page, _place(wall, state.places.folder, path)), tuple(lacking))


def _place(wall: "Wall", folder: Path | None, asked: Path | None) -> Path | None:
    """Choose the report's file. The folder's report.html always has every section."""
    if folder is None:
        return asked
    usual = folder / (section_report(wall.sections[0].section.name) if wall.is_partial else REPORT)
    if asked is None:
        require_own(usual)
    elif wall.is_partial and asked.name.lower() == REPORT and asked.resolve().parent == folder.resolve():
        raise InputError(
            msg(
                "{path} is the report of all the sections. For one alone, choose a name such as {example}.",
                path=asked,
                example=usual.name,
            )
        )
    return asked or usual


def publish(draft: Draft, voice: Voice) -> None:
    """Write the report as it stands, if it has a place to go."""
    from swissopt.reports.pages.report import write_report

    if draft.path:
        write_report(draft.report, draft.path, voice)


def add_reasons(draft: Draft, voice: Voice, progress: Progress = iter) -> tuple[Message, ...]:
    """Write a published report a second time, with the reasons for each board, or else warn why not."""
    explained, warnings = _explained(draft, progress)
    publish(explained, voice)
    return warnings


def _explained(draft: Draft, progress: Progress) -> tuple[Draft, tuple[Message, ...]]:
    """The page is of use without its reasons, so a failed solve is no more than a warning."""
    from swissopt.reports.pages.why_views import accounts

    page, path = draft
    version = path and version_of(path)
    warnings: tuple[Message, ...] = ()
    try:
        page = replace(page, accounts=accounts(page.explainers, progress))
    except SwissoptError as error:
        warnings = (_without_reasons(error.message),)
    # The folder is not locked meanwhile, and a newer round's page must not give way to this one.
    if path and version_of(path) != version:
        overtaken = warning(
            "{path} was changed meanwhile, so the reasons for each board were not added.", path=path
        )
        return Draft(page, None), (overtaken,)
    return Draft(page, path), warnings


def _without_reasons(cause: Message) -> Message:
    return sentences(warning("The report is written, but without the reasons for each board."), cause)


def _explainers(state: State, wall: "Wall", warn: Warn) -> list["Explainer"]:
    """Return none before round 1, where no score decides who meets whom, or for rules without reasons."""
    found = []
    for each in wall.sections:
        if each.round and Feature.CRITERIA in system_of(each.section.settings).supports:
            from swissopt.director.inquiries import ExplainedRound

            try:
                found += ExplainedRound(state, each.round, each.section.name, wording_only=True).explainers()
            except InputError as error:
                warn(_without_reasons(each.section.about(error.message)))
    return found


def export_crosstable(
    store: Store, path: Path, voice: Voice, *, round: int | None = None, section: str | None = None
) -> Outcome[None]:
    """Save every player's rounds as a .csv or .xlsx file, in the order of the report's crosstable."""
    from swissopt.reports.pages.wall import wall_of

    state = store.read()
    publish_crosstable(wall_of(state.tournament, round, section), path, voice)
    return Outcome(state, None)


def publish_crosstable(wall: "Wall", path: Path, voice: Voice) -> None:
    """Save the crosstable of a report that is already gathered, so that the two agree."""
    tables.export_crosstable(wall, path, voice)


def schedule(store: Store, voice: Voice, path: Path | None = None) -> "Outcome[list[Schedule]]":
    """Return all the rounds of each round robin, and write them to `path` as a page."""
    from swissopt.systems.event.schedule import schedule_of

    if path:
        require_page_name(path, "schedule.html")
    state = store.read()
    found = schedule_of(state.tournament)
    if path:
        from swissopt.reports.pages.schedule import schedule_page

        write_file(path, schedule_page(state.tournament, found, voice))
    may_change = msg("Until round 1 is paired, a change to the entry list can change this schedule.")
    return Outcome(state, found, () if all(each.section.rounds for each in found) else (may_change,))


def export_trf(
    store: Store,
    path: Path | None = None,
    *,
    edition: Literal["2026", "16"] = "2026",
    keep_unicode: bool = False,
    section: str | None = None,
) -> Outcome[RatingReport]:
    """Return a FIDE report file, and write it to `path`."""
    from swissopt.director.acceleration import with_group_a_as_begun
    from swissopt.director.audit.report_items import missing_for_trf, needs_trf
    from swissopt.reports.exports.trf import report_file, reported_section, require_free

    state, warnings = store.read(), list[Message]()
    part = reported_section(with_group_a_as_begun(state), section, warnings.append)
    text = report_file(part, edition, keep_unicode, warnings.append)
    if path:
        require_free(path, state.places.folder)
        write_file(path, text)
    missing = missing_for_trf(state, [part], old=edition == "16")
    if missing and needs_trf(part.settings):
        warnings.append(missing.as_warning())
        missing = None
    return Outcome(state, RatingReport(part.tournament, text, missing), tuple(warnings))
