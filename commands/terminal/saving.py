"""Whether to save a change that has just been shown."""

from swissopt.commands.terminal.asking import agrees, has_terminal
from swissopt.models.messages import Argument, Message, msg


def reason_not_to_save(yes: bool, dry_run: bool, question: Message) -> Message | None:
    if dry_run:
        return msg("This was a dry run: nothing was saved.")
    if not yes and not has_terminal():
        return msg(
            "Nothing was saved, since there is no terminal to ask on. To save, add {yes}.",
            yes=Argument("yes"),
        )
    return None if yes or agrees(question) else msg("Nothing was saved.")
