"""docs/commands.md, written from the command tree."""

HEAD = """\
# Commands

<!-- Written by `python -m tests.interface`; change the cogs, not this page. -->

Discord explains each option as you type. One in square brackets can be left out, and its choices or range
follow a colon. The start of a name is enough. (GM) marks what only a GM may do. Anyone may look things up
and roll dice. Players act for their own characters, and a GM for anyone's.

"""
_GM_ONLY = " (GM)"


def reference(commands):
    lines = [
        f"- `{' '.join([f'/{name}', *map(_usage, command['options'])])}`: {command['description']}.\n"
        for name, command in commands.items()
    ]
    return HEAD + "".join(lines)


def _usage(option):
    text = option["name"]
    if "choices" in option:
        text += ":" + "|".join(choice["value"] for choice in option["choices"])
    elif "min_value" in option:
        text += f":{option['min_value']}…{option['max_value']}"
    if option["description"].endswith(_GM_ONLY):
        text += _GM_ONLY
    return text if option["required"] else f"[{text}]"
