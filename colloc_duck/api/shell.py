"""How messages name options and operations to someone who types commands."""

import shlex
from collections.abc import Mapping

from colloc_duck.api.declaration import Operation
from colloc_duck.voice import Voice

PROGRAM = "colloc-duck"


class ShellVoice(Voice):
    is_shell = True

    def __init__(self, operations: Mapping[str, Operation]) -> None:
        self.commands = {name: each.command for name, each in operations.items()}
        self.commands |= {each.bare: each.command for each in operations.values() if each.bare}
        self.flags = {"save": "-o"} | {
            name: parameter.option.flags[0]
            for each in operations.values()
            for name, parameter in each.parameters.items()
            if parameter.option.flags
        }

    def option(self, name: str, value: object) -> str:
        flag = self.flags.get(name, "--" + name.replace("_", "-"))
        if value is None:
            return "--all"
        if value is ... or value is True:
            return flag
        if value is False:
            return f"--no-{flag[2:]}"
        if isinstance(value, dict):
            value = [f"{key}={each}" for key, each in value.items()]
        return " ".join(f"{flag} {shlex.quote(str(each))}" for each in (value if isinstance(value, list) else [value]))

    def command(self, method: str, arguments: tuple[str, ...], options: dict[str, object]) -> str:
        given = [*map(shlex.quote, arguments), *(self.option(*each) for each in options.items())]
        return " ".join([PROGRAM, str(self.commands[method]), *given])
