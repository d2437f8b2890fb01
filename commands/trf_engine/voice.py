"""How the engine says the library's messages. It has no commands, and few of the library's arguments."""

from swissopt.models.messages import Action, Argument, Joined, Message, Voice

_FLAGS = {"rules": "--rules"}


class EngineVoice(Voice):
    """Leaves out advice that the engine's caller cannot follow, if it is a sentence of its own."""

    def say(self, value: object) -> str:
        if isinstance(value, Joined):
            first, others = value.parts[:1], value.parts[1:]
            value = Joined((*first, *(part for part in others if not _is_foreign(part))), value.separator)
        return super().say(value)

    def action(self, action: Action) -> str:
        return action.operation.replace("_", " ")

    def argument(self, argument: Argument) -> str:
        name = _FLAGS.get(argument.name, argument.name.replace("_", " "))
        return name if argument.value is ... else f"{name} {argument.value}"


def _is_foreign(part: object) -> bool:
    """Whether a sentence suggests an operation or an argument that the engine lacks."""
    return isinstance(part, Message) and any(
        isinstance(value, Action) or (isinstance(value, Argument) and value.name not in _FLAGS)
        for value in part.values.values()
    )
