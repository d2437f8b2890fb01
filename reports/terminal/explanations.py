"""Explanations for a terminal."""

import textwrap
from collections.abc import Iterable
from operator import attrgetter

from swissopt.director.answers import AboutGame, AboutPlayer, AboutProposal, AboutRound, Explanation, Judgment
from swissopt.models.messages import Argument, Message, Voice, msg, plural, sentences, verbatim
from swissopt.models.tournament import Tournament
from swissopt.reports.text import Column, Text, aligned, said
from swissopt.solver.explain.naming import named, shortened
from swissopt.solver.explain.reasons import Reason, Verdict, citations
from swissopt.solver.explain.words import listed, points
from swissopt.systems.event.matches import has_teams
from swissopt.systems.explainer import Grouping, Overview, Why, WhyNot, telling
from swissopt.systems.teams.wording import of_teams

_WIDTH = 100
_BOARDS_ALOUD = 6
_DETAIL = Argument("detail")
_VERDICTS = {
    Verdict.PAIRED: msg("Verdict: paired."),
    Verdict.ILLEGAL: msg("Verdict: illegal."),
    Verdict.WORSE: msg("Verdict: worse."),
    Verdict.LATER: msg("Verdict: later."),
}


def explanation_text(answer: Explanation, detail: bool, voice: Voice) -> str:
    writer = _Writer(detail, voice)
    match answer:
        case AboutPlayer(_, why, _):
            return writer.why(why)
        case AboutGame(_, judgment, _):
            return writer.judgment(judgment)
        case AboutProposal(_, judgments):
            return "\n".join(map(writer.proposal, judgments))
        case AboutRound(number, before, overviews):
            text = _blocks(*(writer.overview(overview, overview.teams or before) for overview in overviews))
            return text or voice.say(msg("Round {round} has no games.", round=number))
        case _:
            return voice.say(answer.message)


def _float(higher: str, lower: str, pulls_up: bool) -> Message:
    if pulls_up:
        return msg("{name} is pulled up to meet {opponent}.", name=lower, opponent=higher)
    return msg("{name} moves down to meet {opponent}.", name=higher, opponent=lower)


def _size(count: int, score: Message, are_teams: bool) -> Message:
    if are_teams:
        return plural("{score}: {count} team.", "{score}: {count} teams.", count, score=score)
    return plural("{score}: {count} player.", "{score}: {count} players.", count, score=score)


def _board(before: Tournament, white: str, black: str) -> str:
    return f"{before.by_id[white].name} - {before.by_id[black].name}"


def _blocks(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


class _Writer:
    def __init__(self, detail: bool, voice: Voice) -> None:
        self._detail, self._voice = detail, voice

    def _paragraphs(self, texts: Iterable[Text], indent: str = "") -> str:
        wrapper = textwrap.TextWrapper(_WIDTH, indent, indent * 2, break_on_hyphens=False)
        return "\n".join(wrapper.fill(said(text, self._voice)) for text in texts)

    def _list(self, heading: Message, items: Iterable[Text]) -> str:
        """Return a heading with its items, or nothing if there are none."""
        body = self._paragraphs(items, "  ")
        return body and f"{self._paragraphs([heading])}\n{body}"

    def why(self, why: Why) -> str:
        headline, reasons = telling(why, self._detail)
        cited = citations(reasons)
        return _blocks(
            self._paragraphs([headline]),
            self._paragraphs(reason.message for reason in reasons),
            self._paragraphs([msg("Rules: {rules}.", rules=cited)] if cited else []),
        )

    def proposal(self, judgment: Judgment) -> str:
        heading = [msg("Section {section}", section=judgment.section.name)] if judgment.section.name else []
        return "\n".join(filter(None, (self._paragraphs(heading), self.judgment(judgment))))

    def judgment(self, judgment: Judgment) -> str:
        answer, section = judgment.why_not, judgment.section
        boards: list[Text] = [_board(section.tournament, *board) for board in answer.moved]
        if not self._detail and len(boards) > _BOARDS_ALOUD:
            more = len(boards) - _BOARDS_ALOUD + 1
            boards[_BOARDS_ALOUD - 1 :] = [
                msg("and {count} more, which {detail} lists", count=more, detail=_DETAIL)
            ]
        boards += [msg("the bye for {name}", name=section.names(player)) for player in judgment.new_byes]
        heading = (
            msg("These matches would be new:")
            if has_teams(section.settings)
            else msg("These boards would be new:")
        )
        return _blocks(
            self._paragraphs(shortened([reason.message for reason in (*judgment.caveats, answer.reason)])),
            self._list(msg("The facts:"), answer.facts if self._detail else ()),
            self._list(heading, boards),
            said(_verdict(answer), self._voice),
        )

    def overview(self, overview: Overview, before: Tournament) -> str:
        columns = [
            Column(msg("Level"), [level.name for level in overview.levels]),
            Column(msg("Rule"), [level.article for level in overview.levels]),
            Column(msg("Cost"), [str(level.cost) for level in overview.levels], right=True),
        ]
        return _blocks(
            self._paragraphs([overview.heading, *(reason.message for reason in overview.reasons)]),
            self._grouping(overview.grouping, before, bool(overview.teams)) if overview.grouping else "",
            self._departures(overview, before),
            aligned(columns, self._voice) if overview.levels else "",
        )

    def _grouping(self, grouping: Grouping, before: Tournament, are_teams: bool) -> str:
        floats, groups = dict(grouping.floats), []
        name = {player.id: player.name for player in before.players}
        for score, players in grouping.groups:
            figure = of_teams(points(score), before.settings.teams.primary) if are_teams else points(score)
            size = _size(len(players), figure, are_teams)
            moves = [
                _float(name[player], name[floats[player]], grouping.pulls_up)
                for player in players
                if player in floats
            ]
            byes = [
                msg("{name} has the bye.", name=name[player]) for player in players if player == grouping.bye
            ]
            groups.append(sentences(size, *moves, *byes))
        fixed = [_board(before, *board) for board in grouping.by_hand.boards]
        return _blocks(
            self._list(msg("Score groups:"), groups),
            self._paragraphs([msg("Fixed by hand: {boards}.", boards=listed(fixed, None))] if fixed else []),
        )

    def _departures(self, overview: Overview, before: Tournament) -> str:
        if overview.about_departures is None:
            return ""
        name = attrgetter("name") if overview.teams else named  # A team has no surname to go by.
        items = [
            _departure(name(before.by_id[player]), name(before.by_id[natural]), cause)
            for player, natural, _, cause in overview.departures
            if cause
        ]
        if unasked := len(overview.departures) - len(items):
            items.append(msg("And {count} more, which {detail} explains.", count=unasked, detail=_DETAIL))
        return self._list(overview.about_departures, items) or self._paragraphs([overview.about_departures])


def _departure(player: str, natural: str, cause: Reason) -> Message:
    game = msg("{a} would meet {b}.", a=player, b=natural)
    return sentences(*shortened([game, cause.message]), verbatim(f"[{cause.rule}]"))


def _verdict(answer: WhyNot) -> Message:
    rule = citations([answer.reason]) or answer.reason.rule
    return sentences(_VERDICTS[answer.verdict], msg("Rule: {rule}.", rule=rule) if rule else None)
