"""Where Foundry's Savage Worlds system keeps what takes more than one look."""

import re

from bot.rules.game.actors import Actor

_OFF_HAND, _EQUIPPED = 2, 3  # 0 is stored and 1 carried; 4 and 5 are the main hand and both


def die(actor: Actor, path: str = "die", more: int = 0) -> str:
    """Returns a Trait's die. A step past d12 is a bonus."""
    sides, modifier = _total(actor, f"{path}.sides"), _total(actor, f"{path}.modifier") + more
    return f"d{min(sides, 12)}{modifier + max(0, sides - 12) // 2:+}".removesuffix("+0") if sides else ""


def skill(actor: Actor, name: str, more: int = 0) -> str:
    named = (item for item in actor.items("skill") if item.name.lower() == name.lower())
    return next((die(item, more=more) for item in named), "")


def edges(actor: Actor) -> str:
    return "\n".join(item.name for item in actor.items("edge"))


def hindrances(actor: Actor) -> str:
    return "\n".join(item.name for item in actor.items("hindrance"))


def abilities(actor: Actor) -> str:
    return "\n".join(f"{item.name}:" for item in actor.items("ability"))


def attacks(actor: Actor) -> str:
    return "\n".join(_weapon_text(actor, weapon) for weapon in actor.items("weapon"))


def parry(actor: Actor) -> str:
    if stated := _stated_number(actor, "parry"):
        return str(stated)
    held = actor.items("shield", "weapon")
    bonus = sum(_number(item, "parry") for item in held if _is_in_use(item))
    bonus += sum(_number(item, "trademark") for item in held if _is_in_use(item, _OFF_HAND))
    bonus += _total(actor, "stats.parry.modifier") + _effects_bonus(actor, "stats.parry.value")
    return str(2 + _half(skill(actor, "Fighting")) + bonus) if actor.at("attributes.vigor.die.sides") else ""


def toughness(actor: Actor) -> str:
    if stated := _stated_number(actor, "toughness"):
        return f"{stated} ({_number(actor, 'stats.toughness.armor')})"
    armor = _armor(actor) + _effects_bonus(actor, "stats.toughness.armor")
    bonus = _total(actor, "stats.size") + _total(actor, "stats.toughness.modifier")
    bonus += _effects_bonus(actor, "stats.toughness.value")
    vigor = _half(die(actor, "attributes.vigor.die"))
    return f"{max(1, 2 + vigor + bonus) + armor} ({armor})" if vigor else ""


def _weapon_text(actor: Actor, weapon: Actor) -> str:
    """Writes a weapon as a book would. With no damage it is only a name, and is left out by that name."""
    name = re.sub(r" ?\(.*\)|[,;:]", "", weapon.name)
    if not weapon.at("damage"):
        return name
    trait = weapon.at("actions.trait", "actions.skill")
    more = _number(weapon, "actions.traitMod", "actions.skillMod") + _number(weapon, "trademark")
    damage = f"{weapon.at('damage')}{_number(weapon, 'actions.dmgMod'):+}".removesuffix("+0")
    is_ranged = trait.lower() in ("shooting", "athletics", "throwing")
    reach = "" if trait.lower() == "fighting" else weapon.at("range")
    details = ", ".join(filter(None, (damage, f"AP {_number(weapon, 'ap')}", reach)))
    return f"{name} {skill(actor, trait, more)}{' ranged' if is_ranged else ''} ({details})"


def _stated_number(actor: Actor, what: str) -> int:
    """Returns the actor's own number, or 0 where Foundry works it out, as an export's is then stale."""
    return 0 if actor.is_so(f"details.autoCalc{what}") else _number(actor, f"stats.{what}.value")


def _armor(actor: Actor) -> int:
    """Adds up the torso's armor: the best layer, half of the next, and all that is natural."""
    worn = [item for item in actor.items("armor") if _is_in_use(item) and item.is_so("locations.torso")]
    layers = [_number(item, "armor") for item in worn if not item.is_so("isNaturalArmor")]
    best, second, *_ = (*sorted(layers, reverse=True), 0, 0)
    return best + second // 2 + sum(_number(item, "armor") for item in worn if item.is_so("isNaturalArmor"))


def _half(trait: str) -> int:
    """Returns half a Trait's die. Only a d12's bonus counts."""
    found = re.fullmatch(r"d(?P<sides>[0-9]+)(?P<bonus>[-+][0-9]+)?", trait)
    if not found:
        return 0
    return (int(found["sides"]) + (int(found["bonus"] or 0) if found["sides"] == "12" else 0)) // 2


def _is_in_use(item: Actor, least: int = _EQUIPPED) -> bool:
    return item.is_so("equipped") or _number(item, "equipStatus") >= least


def _total(actor: Actor, path: str) -> int:
    return _number(actor, path) + _effects_bonus(actor, path)


def _effects_bonus(actor: Actor, path: str) -> int:
    """Returns what effects add to a number, which is how Edges such as Block and Brawny work."""
    in_use = filter(_is_in_use, actor.items("armor", "shield", "weapon", "gear"))
    bearers = (actor, *actor.items("edge", "hindrance", "ability", "ancestry"), *in_use)
    return sum(each.added(path) for each in bearers)


def _number(actor: Actor, *paths: str) -> int:
    text = actor.at(*paths)
    return int(text) if re.fullmatch("[-+]?[0-9]{1,3}", text) else 0
