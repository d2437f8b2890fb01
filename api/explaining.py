"""Say why a round was paired as it was, and export the models that pair it."""

from collections.abc import Callable
from pathlib import Path

from swissopt.director.answers import Explanation
from swissopt.director.inquiries import ExplainedRound, raise_any_dead_end
from swissopt.director.teams.subjects import find_rival, find_subject
from swissopt.formats.roster import Roster
from swissopt.formats.sheets.headings import Layout
from swissopt.formats.sheets.round_file import layout_for, parse_round
from swissopt.formats.store import Outcome, State, Store
from swissopt.formats.text import read_bytes
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, Warn, msg
from swissopt.models.rounds import Round
from swissopt.reports.exports.models import export_models
from swissopt.solver.explain.summary import Progress
from swissopt.systems.features import Feature
from swissopt.systems.registry import pairing_system
from swissopt.systems.swiss.dead_end import DeadEndError

# Reads a proposed round, given its number, the players whom it may name and the columns that it may have.
ProposalReader = Callable[[int, Roster, Layout, Warn], Round]

_MOST_CAUSES = 30  # of a round's departures, unless every detail is asked for, since each takes a solve


def proposal_in(path: Path) -> ProposalReader:
    """Return the reader of a proposal that is written as a round file."""

    def read(number: int, roster: Roster, layout: Layout, warn: Warn) -> Round:
        return parse_round(read_bytes(path), str(path), number, roster, layout, warn).round

    return read


def explain(
    store: Store,
    player: str | None = None,
    *,
    round: int | None = None,
    why_not: str | None = None,
    proposal: ProposalReader | None = None,
    detail: bool = False,
    verdict_only: bool = False,
    export_to: Path | None = None,
    progress: Progress = iter,
) -> Outcome[Explanation]:
    """Answer a question about a player, a game, a proposal, or else the whole round or its dead end.

    `verdict_only` spares a `why_not` the solves for the player's own reasons. `export_to` also writes the
    round's models to that folder, once the question has been answered.
    """
    _require_one_question(player, why_not, proposal)
    state, needs_model = store.read(), proposal is not None or export_to is not None
    if needs_model:
        _require_model(state)
    is_about_round = player is None and not needs_model
    explained, messages = ExplainedRound(state, round), list[Message]()
    answer: Explanation
    try:
        if player is not None:
            answer = _about_player(state, explained, player, why_not, verdict_only)
        elif proposal is not None:
            explained.explainers()  # so that a round that cannot be asked about is refused before the file
            roster, layout = Roster(state.tournament.players), layout_for(state.tournament.settings)
            answer = explained.about_proposal(proposal(explained.number, roster, layout, messages.append))
        else:
            if is_about_round and round is None:
                raise_any_dead_end(state.tournament)
            answer = explained.about_round(None if detail else _MOST_CAUSES, progress)
    except DeadEndError as dead_end:
        if is_about_round:
            return Outcome(state, dead_end)
        raise
    if export_to is not None:
        count = export_models(explained.explainers(), export_to)
        messages.append(msg("Wrote {count} models and levels.json to {path}.", count=count, path=export_to))
    return Outcome(state, answer, tuple(messages))


def export_model(store: Store, path: Path, *, round: int | None = None) -> Outcome[int]:
    """Write a round's CP-SAT models and level costs to a new folder, and return the number of models."""
    state = store.read()
    _require_model(state)
    return Outcome(state, export_models(ExplainedRound(state, round).explainers(), path))


def _about_player(
    state: State, explained: ExplainedRound, who: str, why_not: str | None, verdict_only: bool
) -> Explanation:
    subject = find_subject(state.tournament, who)
    if why_not is None:
        return explained.about_player(subject.player, bool(subject.team))
    rival = find_rival(state.tournament, why_not, subject)
    return explained.about_game(
        subject.player, rival.player if rival else None, verdict_only, bool(subject.team)
    )


def _require_one_question(player: str | None, why_not: str | None, proposal: ProposalReader | None) -> None:
    if why_not is not None and player is None:
        raise InputError(
            msg("{why_not} needs a player: whose opponent it would be.", why_not=Argument("why_not"))
        )
    if proposal is not None and player is not None:
        raise InputError(
            msg("{proposal} judges a whole round, so give no player.", proposal=Argument("proposal"))
        )


def _require_model(state: State) -> None:
    pairing_system(state.tournament.settings).require(Feature.CRITERIA)
