"""What `ratings` shows without a list: the estimated rating changes."""

from pathlib import Path

from swissopt.commands.terminal.console import folder_at, say_json, show, tell_all, voice


def show_rating_changes(directory: Path, section: str | None, who: str | None, as_json: bool) -> None:
    from swissopt.api.rating_changes import rating_changes, rating_working
    from swissopt.reports.json.rating_changes import estimates_json, rating_working_json
    from swissopt.reports.terminal.rating_changes import estimate_text, estimates_table

    if who is None:
        state, estimates, messages = rating_changes(folder_at(directory), section=section)
        tell_all(messages)
        if as_json:
            say_json(estimates_json(estimates))
        else:
            show(estimates_table(state.tournament, estimates, voice()))
        return
    _, estimate, messages = rating_working(folder_at(directory), who, section=section)
    tell_all(messages)
    if as_json:
        say_json(rating_working_json(estimate))
    else:
        show(estimate_text(estimate, voice()))
