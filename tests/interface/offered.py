"""What the product offers today: its slash commands, flags and settings."""

import argparse
import asyncio
from pathlib import Path

from bot.cli import parser
from bot.client import Highcard
from bot.host.settings import Settings

KINDS = {3: "text", 4: "number", 5: "True or False", 6: "person", 11: "file"}
UNRELEASED = Path(__file__).with_name("unreleased.txt")


def released(pattern="release_*.txt"):
    """Never edit these files. A release renames the unreleased list to be the next."""
    return [line for file in UNRELEASED.parent.glob(pattern) for line in file.read_text("utf-8").splitlines()]


def commands():
    """Each slash command by its full name, as Discord is told of it."""

    async def listing():
        bot = Highcard(service=None, shard_count=1)
        await bot.add_cogs()
        return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]

    found = {}
    for top in asyncio.run(listing()):
        children = {f"{top['name']} {child['name']}": child for child in top["options"] if child["type"] == 1}
        found |= children or {top["name"]: top}
    return found


def promises(commands):
    """A line for each thing that someone may rely on. A later release must still make every one."""
    lines = [f"setting {name.upper()}" for name in Settings.model_fields]
    lines += _flags(parser())
    for name, command in commands.items():
        required = [option["name"] for option in command["options"] if option["required"]]
        lines.append(f"/{name} needs: {' '.join(required) or 'nothing'}")
        for option in command["options"]:
            lines.append(f"/{name} {option['name']} takes {KINDS[option['type']]}")
            lines += [f"/{name} {option['name']}:{choice['value']}" for choice in option.get("choices", [])]
    return sorted(lines)


def broken(released, current):
    """A command may come to need less, but never more."""
    needs = dict(line.split(" needs: ") for line in current if " needs: " in line)

    def holds(line):
        name, _, needed = line.partition(" needs: ")
        return line in current or (name in needs and set(needs[name].split()) <= {"nothing", *needed.split()})

    return [line for line in released if not holds(line)]


def _flags(command):
    for action in command._actions:
        if isinstance(action, argparse._SubParsersAction):
            for child in action.choices.values():
                yield from _flags(child)
        else:
            names = action.option_strings or [action.dest.upper()]
            yield from (
                f"{command.prog} {name} {choice}".strip()
                for name in names
                for choice in action.choices or [""]
            )
