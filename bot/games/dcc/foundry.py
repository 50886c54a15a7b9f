"""Where Foundry's DCC system keeps what takes more than one look. Every actor has every class's numbers."""

import re

from bot.rules.game.actors import Actor

_NO_CLASS = ("", "generic", "zero", "zero-level", "0-level", "unknown")
_CASTERS = ("wizard", "elf", "cleric")
THIEF_SKILLS = {
    "Sneak Silently": "sneakSilently",
    "Hide In Shadows": "hideInShadows",
    "Pick Pocket": "pickPockets",
    "Climb Sheer Surfaces": "climbSheerSurfaces",
    "Pick Lock": "pickLock",
    "Find Trap": "findTrap",
    "Disable Trap": "disableTrap",
    "Forge Document": "forgeDocument",
    "Disguise Self": "disguiseSelf",
    "Read Languages": "readLanguages",
    "Handle Poison": "handlePoison",
    "Cast Spell From Scroll": "castSpellFromScroll",
}
_SKILLS = {
    "thief": THIEF_SKILLS,
    "halfling": {"Sneak And Hide": "sneakAndHide"},
    "elf": {"Detect Secret Doors": "detectSecretDoors"},
    "dwarf": {"Shield Bash": "shieldBash"},
}


def class_name(actor: Actor) -> str:
    names = map(actor.at, ("class.className", "details.sheetClass"))
    return next((name for name in names if name.lower() not in _NO_CLASS), "")


def threat_range(actor: Actor) -> str:
    """Returns the threat range unless it is 20, as it is until someone sets it, for a warrior too."""
    return "" if actor.at("details.critRange") == "20" else actor.at("details.critRange")


def fumble_die(actor: Actor) -> str:
    """Returns the worst die of the armor that is worn. The actor's own is stale unless there is none."""
    worn = [item.at("fumbleDie") for item in actor.items("armor") if item.at("equipped").lower() != "false"]
    sizes = [int(found[1]) for die in worn if (found := re.fullmatch("1?d([0-9]{1,3})", die))]
    return f"d{max(sizes)}" if sizes else actor.at("attributes.fumble.die")


def spell_check(actor: Actor) -> str:
    casts = class_name(actor).lower() in _CASTERS or actor.items("spell")
    return actor.at("class.spellCheckOverride", "class.spellCheck") if casts else ""


def spells(actor: Actor) -> str:
    return "\n".join(f"{item.at('level')} {item.name}".strip() for item in actor.items("spell"))


def bonuses(actor: Actor) -> str:
    kind = class_name(actor).lower()
    found = [("Backstab", "", actor.at("class.backstab"))] if kind == "thief" else []
    for name, path in _SKILLS.get(kind, {}).items():
        found.append((name, actor.at(f"skills.{path}.die"), actor.at(f"skills.{path}.value")))
    found += [(item.name, item.at("die"), item.at("value") or "0") for item in actor.items("skill")]
    return "\n".join(
        f"{name}: {die}{'' if value[0] in '+-' else '+'}{value}" for name, die, value in found if value
    )
