"""The JSON documents of releases 1 to 3, rewritten in the shapes of release 4. Revision 0004 applies them.

Old and new documents both leave out a field that is at its default. Equal values convert to equal values,
which undo relies on when it compares a snapshot's character with the stored one.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

Json = dict[str, Any]


def _pick(old: Json, *names: str) -> Json:
    return {name: old[name] for name in names if name in old}


def _omit(old: Json, *names: str) -> Json:
    return {name: value for name, value in old.items() if name not in names}


def _stated(**fields: Any) -> Json:
    """Returns the fields that are not None, false or empty. A zero stays, as AC 0 is not the lack of one."""
    return {name: value for name, value in fields.items() if value or type(value) is int}


def _nonzero(**numbers: int | None) -> Json:
    return {name: number for name, number in numbers.items() if number}


# Characters and foes


_ABILITIES = ("Kung-Fu", "Brains", "Cool")
_SCORES = ("Strength", "Stamina", "Personality", "Intelligence")
_SAVES = {"fortitude": "Fort", "reflex": "Ref", "will": "Will"}
_SAVE_OF = {"Stamina": "Fort", "Agility": "Ref", "Personality": "Will"}
_MODIFIER_STEPS = (4, 6, 9, 13, 16, 18)
_TRAIT_DICE = {
    "strength_die": "Strength",
    "vigor": "Vigor",
    "spirit": "Spirit",
    "fighting": "Fighting",
    "shooting": "Shooting",
    "athletics": "Athletics",
}
_INNERMOST_BRACKET = re.compile(r"[(\[][^()\[\]]*[)\]]")
_SAVAGE_WEAPON = re.compile(
    r"""
    (?P<name> .+? ) \ (?P<skill> d[0-9]+ (?:[-+][0-9]+)? ) (?P<ranged> \ ranged )?  # Bow d6+1 ranged
    \ \( (?P<damage> [^,()]+ ) (?: ,\ AP\ (?P<piercing> [0-9]+ ) )? \)  # (2d6, AP 1)
    (?: ,\ | $ )
    """,
    re.VERBOSE,
)
_LASTING_MARK = re.compile(
    r"""
    (?P<text> .+? ) \ \(until\ (?P<until> rest|cured )  # poisoned (until cured
    (?: ,\ (?P<damage> .+? ) \ damage (?: \ to\ (?P<track> [\w-]+ ) )? )?  # , 1d4 damage to Cool
    (?P<skips> ,\ loses\ turns )?
    \) (?: ,\ | $ )
    """,
    re.VERBOSE,
)


def character(old: Json) -> Json:
    """Converts a character. Each had a knight's three d6s and their tracks, which now go without saying."""
    abilities = {name: dice for name, dice in old.get("abilities", {}).items() if dice != [6]}
    tracks = {
        name: track
        for name, track in old.get("tracks", {}).items()
        if name not in _ABILITIES or track != [6, 6]
    }
    marks = _LASTING_MARK.finditer(old.get("traits", {}).get("lasting_marks", ""))
    return _pick(old, "id", "player", "name") | _stated(
        counters={"hero points": old.get("hero_points", 3), **old.get("points", {})},
        sheets=_sheets({**old, "abilities": abilities}),
        tracks=tracks,
        marks=[_lasting_mark(old["id"], found) for found in marks],
        **_pick(old, "is_dead", "is_lost", "rounds_left", "benched", "is_away", "is_offered", "cover"),
    )


def prepared_foes(old: list[Json]) -> list[Json]:
    return [
        _pick(each, "name", "count", "hit_points", "hit_dice", "cards") | _stated(sheets=_sheets(each))
        for each in old
    ]


def _foe(old: Json) -> Json:
    counters = dict(old.get("points", {}))
    if "morale_at" in old:
        counters["losses at the last morale check"] = old["morale_at"]
    kept = _pick(old, "name", "members", "arrival", "cards", "plights")
    return kept | _stated(counters=counters, sheets=_sheets(old))


def _sheets(old: Json) -> Json:
    """Sorts a character's or a foe's fields and `traits` into sheets, and leaves out the blank ones."""
    traits = old.get("traits", {})
    sheets = {
        "dcc": _dcc_sheet(old, traits),
        "knight": _stated(given=old.get("abilities"), qualities=old.get("qualities")),
        "savage": _savage_sheet(traits),
        "ten cards": _ten_card_sheet(traits),
    }
    return _stated(**sheets)


def _dcc_sheet(old: Json, traits: Json) -> Json:
    """A foe had fields for its saves and action dice, and a character had traits."""
    level, luck = old.get("level", 1), old.get("luck")
    scores = {name: _track(traits.get(name.lower())) for name in _SCORES}
    saves = {save: int(traits[trait]) for trait, save in _SAVES.items() if trait in traits}
    scores = _stated(Agility=_agility(old, traits), **scores)
    # A save had moved as its score fell, and now that is worked out at the roll.
    for name, save in _SAVE_OF.items():
        if (score := scores.get(name)) and save in saves:
            now, most = (sum(each >= step for step in _MODIFIER_STEPS) for each in score)
            saves[save] = min(99, saves[save] + most - now)
    return _stated(
        class_name=old.get("class_name"),
        level=None if level == 1 else level,
        scores=scores,
        luck=None if luck is None else [luck, old["base_luck"]],
        luck_die=old.get("luck_die"),
        imported_luck=_track(traits.get("sheet_luck")),
        ac=old.get("ac"),
        attacks=[_dcc_weapon(each) for each in old.get("attacks", ())],
        action_dice=old.get("action_dice") or _numbers(traits.get("action_dice")),
        saves=old.get("saves") or saves,
        crit_die=traits.get("crit_die"),
        crit_table=traits.get("crit_table"),
        threat=_number(traits.get("threat_range")),
        fumble_die=traits.get("fumble_die"),
        spell_check=_bonus(traits["spell_check"]) if "spell_check" in traits else None,
        spells=dict(map(_spell, _items(traits.get("spells")))),
        bonuses=dict(map(_named_bonus, _items(traits.get("bonuses")))),
        special=old.get("special"),
    )


def _agility(old: Json, traits: Json) -> list[int] | None:
    """The trait held a hurt score, and counted only while it agreed with the field."""
    now, hurt = old.get("agility", 10), _track(traits.get("hurt_agility"))
    track = hurt if hurt and max(1, hurt[0]) == now else [now, now]
    return None if track == [10, 10] else track


def _dcc_weapon(old: Json) -> Json:
    return _omit(old, "piercing")


def _spell(text: str) -> tuple[str, int | None]:
    """Reads "Sleep 1", or "Sleep" where no level was given."""
    name, _, level = text.rpartition(" ")
    return (name, int(level)) if name and level.isdecimal() else (text, None)


def _named_bonus(text: str) -> tuple[str, list[int | None]]:
    name, _, bonus = text.rpartition(" ")
    return name, _bonus(bonus)


def _bonus(text: str) -> list[int | None]:
    """Reads +2, d16 or d16+2 as a number and a die."""
    numbers = _numbers(text)
    die = numbers.pop(0) if text.startswith("d") else None
    return [sum(numbers), die]


def _savage_sheet(traits: Json) -> Json:
    return _stated(
        is_wild_card="wild_card" in traits,
        parry=_number(traits.get("parry")),
        toughness=_number(traits.get("toughness")),
        armor=_number(traits.get("toughness_armor")),
        attacks=list(map(_written_weapon, _SAVAGE_WEAPON.finditer(traits.get("savage_attacks", "")))),
        traits={name: _trait_die(traits[key]) for key, name in _TRAIT_DICE.items() if key in traits},
        **_knacks(traits, "edges", "special_abilities"),
    )


def _written_weapon(found: re.Match[str]) -> Json:
    return _stated(
        name=found["name"],
        skill=_trait_die(found["skill"]),
        damage=found["damage"],
        is_ranged=bool(found["ranged"]),
        piercing=_number(found["piercing"]),
    )


def _swung_weapon(old: Json) -> Json:
    """Converts a Savage Worlds weapon that a swing held as DCC's, with its skill die as the deed die."""
    return _pick(old, "name", "damage", "piercing") | _stated(
        skill=[_number(old["deed"]), old.get("bonus", 0)], is_ranged=old.get("effect") == "ranged"
    )


def _trait_die(text: str) -> list[int]:
    """Reads d8, 8 or d12+2 as sides and a bonus."""
    sides, *bonus = _numbers(text)
    return [sides, sum(bonus)]


def _ten_card_sheet(traits: Json) -> Json:
    return _stated(
        is_monster="monster" in traits,
        armor=_number(traits.get("armor")),
        **_knacks(traits, "heroic_abilities", "talents"),
    )


def _knacks(traits: Json, *kinds: str) -> Json:
    return {key: _items(traits.get(key)) for kind in kinds for key in (kind, f"other_{kind}")}


def _lasting_mark(bearer: int, found: re.Match[str]) -> Json:
    details = _stated(damage=found["damage"], track=found["track"], skips=bool(found["skips"]))
    always = {"bearer": {"character": bearer}, "text": found["text"], "until": found["until"]}
    return _mark({**always, **details, "is_running": True})


def _mark(old: Json) -> Json:
    """Adds what DCC and Savage Worlds used to read in a mark's words."""
    states = ("Shaken", "Distracted", "Vulnerable", "Stunned", "Bound", "Entangled")
    if (name := old["text"].capitalize()) in states:
        return {**old, "condition": name}
    if found := re.fullmatch("disapproval ([0-9]{1,4})", old["text"], re.IGNORECASE):
        return {**old, "meaning": {"disapproval": {"range": max(1, int(found[1]))}}}
    if found := re.fullmatch("(.+) lost", old["text"], re.IGNORECASE):
        return {**old, "meaning": {"lost spell": {"spell": found[1]}}}
    return old


def _numbers(text: str | None) -> list[int]:
    return [int(each) for each in re.findall("[-+]?[0-9]+", text or "")]


def _number(text: str | None) -> int | None:
    return next(iter(_numbers(text)), None)


def _track(text: str | None) -> list[int] | None:
    """Reads 9/12, or 12 for a full track."""
    numbers = _numbers(text)
    return [numbers[0], numbers[-1]] if numbers else None


def _items(text: str | None) -> list[str]:
    """Splits a list at the commas that are outside its brackets."""
    if not text:
        return []
    masked = text
    while _INNERMOST_BRACKET.search(masked):
        masked = _INNERMOST_BRACKET.sub(lambda bracket: "#" * len(bracket[0]), masked)
    return [text[item.start() : item.end()].strip() for item in re.finditer("[^,]+", masked)]


# Fights


_COURT_CARD = ("has_spare_move", "has_queens_choice", "has_extra_d20")
_CARD_USES = {"waited": "has_waited", "fast": "has_drawn_again", "keeps": "keeps_card"}

Flags = Mapping[str, Mapping[tuple[int, ...], int]]
"""A seat's flags by their words, and then by the numbers that ended their names."""


class Play(NamedTuple):
    """What a channel or a snapshot holds of the play."""

    encounter: Json | None
    owed: list[Json]
    rolls: list[Json]  # attacks and saves


def play(encounter: Json | None, owed: list[Json]) -> Play:
    """Converts a fight and what is owed, and moves the rolls that either held to a list of their own."""
    if encounter is None:
        return Play(None, list(map(_owed, owed)), in_order(_waiting_rolls(owed)))
    swings = encounter.get("swings", [])
    rolls = in_order([*map(_swing, swings), *_waiting_rolls(owed)])
    owed = [*owed, *_owed_for_swings(swings), *_swap_offers(encounter)]
    return Play(_encounter(encounter), list(map(_owed, owed)), rolls)


def _encounter(old: Json) -> Json:
    return _omit(old, "swings") | _stated(
        seats=[_seat(seat, old.get("round", 0)) for seat in old.get("seats", ())],
        marks=list(map(_mark, old.get("marks", ()))),
        totals={id_: _totals(theirs) for id_, theirs in old.get("totals", {}).items()},
    )


def _totals(old: Json) -> Json:
    """Splits each key, such as "Luck won", into what and a verb."""
    totals: Json = {}
    for key, number in old.items():
        what, _, verb = key.rpartition(" ")
        totals.setdefault(what, {})[verb] = number
    return totals


def _seat(old: Json, round_: int) -> Json:
    """A seat has one game's state at most, as a table can't change its game in a fight."""
    flags = _flags(old)
    states = {
        "court card": _pick(old, *_COURT_CARD),
        "dragonbane": {field: True for flag, field in _CARD_USES.items() if flag in flags},
        "savage": _savage_notes(flags, round_) if flags else {},
    }
    foe = _foe(old["foe"]) if "foe" in old else None
    return _omit(old, "flags", *_COURT_CARD) | _stated(foe=foe, state=_stated(**states))


def _flags(seat: Json) -> Flags:
    flags: defaultdict[str, dict[tuple[int, ...], int]] = defaultdict(dict)
    for name, value in seat.get("flags", {}).items():
        flags[name.rstrip(" 0123456789")][tuple(_numbers(name))] = value
    return dict(flags)


def _savage_notes(flags: Flags, round_: int) -> Json:
    woundings = _woundings(flags, round_)
    beyond = {str(place): wounds for (place,), wounds in flags.get("beyond", {}).items() if wounds > 0}
    return _stated(
        is_calculating="calculating" in flags,
        lost_hold_to_wounds="held until wounded" in flags,
        spirit_rolls={str(place): step for (place,), step in flags.get("spirit rolled", {}).items()},
        woundings=woundings,
        beyond=_pick(beyond, *woundings),
    )


def _woundings(flags: Flags, round_: int) -> Json:
    """Returns each member's woundings, oldest first. Each was one flag in release 2, and eight in 3."""
    woundings: Json = {}
    for (dealt_in, place, _), wounds in sorted(flags.get("soak", {}).items()):
        if dealt_in in (round_ - 1, round_):
            woundings.setdefault(str(place), []).append({"round": dealt_in, "wounds": wounds})
    for place, number in sorted(flags.get("wounding wounds", {})):
        own = {word: values.get((place, number), 0) for word, values in flags.items()}
        woundings.setdefault(str(place), []).append(_wounding(own))
    return woundings


def _wounding(flags: Mapping[str, int]) -> Json:
    step = flags["wounding step"]
    return _stated(
        round=flags["wounding round"],
        wounds=flags["wounding wounds"],
        attack=[step, flags["wounding swing"]] if step else None,
        is_botched=bool(flags["wounding botched"]),
    ) | _nonzero(
        soak_step=flags["wounding soak step"],
        soak_total=flags["wounding soak total"],
        soaked=flags["wounding soaked"],
    )


# What is owed


def _owed(old: Json) -> Json:
    numbers, words = old.get("numbers", {}), old.get("words", {})
    fields = _pick(old, "step", "number", "target", "asker")
    match old["kind"]:
        case "effect":
            fields |= {"weapon": words["weapon"], "text": words["effect"], **_stated(damage=words["damage"])}
        case "save":
            fields |= _stated(is_own=bool(numbers["own"]))
        case "toughness":
            fields |= {"damage": numbers["damage dealt"], **_nonzero(piercing=numbers["armor pierced"])}
        case "swap":
            fields |= _pick(numbers, "offered", "wanted")
    return {old["kind"]: fields}


def _owed_for_swings(swings: list[Json]) -> list[Json]:
    """Returns, in release 3's shape, the answers that release 2 left implied by a fight's swings."""
    return [
        {"kind": each["state"], **_pick(each, "step", "number", "target"), **_stated(asker=each["attacker"])}
        for each in swings
        if each.get("state", "missed") not in ("missed", "hit")
    ]


def _swap_offers(encounter: Json) -> list[Json]:
    """Returns, in release 3's shape, the offers that release 2 kept as flags and that can still be taken up.

    Only heroes had to ask each other. No step is known, so they are numbered under step 0.
    """
    has_begun = encounter.get("has_begun") or encounter.get("is_opener_set")
    if has_begun and not encounter.get("is_round_over"):
        return []
    seats = encounter.get("seats", ())
    heroes = {seat["id"]: seat for seat in seats if "card" in seat and "characters" in seat}
    return [
        {
            "kind": "swap",
            "step": 0,
            "number": asked["id"],
            "target": {"character": asked["characters"][0]},
            "asker": {"character": asker["characters"][0]},
            "numbers": {"offered": asker["card"][0], "wanted": asked["card"][0]},
        }
        for asked in heroes.values()
        if (asker := heroes.get(asked.get("flags", {}).get("asked by")))
    ]


# Open rolls


class KeptRoll(NamedTuple):
    """A roll as `pending` held it, and what has become of it."""

    step: int
    old: Json
    at: int
    is_open: bool
    is_undone: bool
    is_secret: bool  # a GM made it in private, for someone else's character


def lone_roll(kept: KeptRoll) -> Json:
    """Converts a roll that `pending` held.

    One of release 1 may be from any turn. With no time, it is used only by its own buttons, as it was.
    """
    old, numbers = kept.old, kept.old.get("numbers", {})
    fields = {"step": kept.step, "roll": _roll(old), "at": kept.at if "turn" in old else 0}
    fields |= _stated(is_applied=old.get("is_applied"), is_secret=kept.is_secret, is_closed=not kept.is_open)
    if old.get("style") != "spell":
        return {"lone": fields}
    cost = "the spell" if numbers.get("lost") else "disapproval" if numbers.get("disapproved") else None
    is_doomed = bool(numbers.get("doomed"))
    return {"spell": fields | _stated(spell=old["subject"], is_doomed=is_doomed, cost=cost)}


def in_order(rolls: list[Json]) -> list[Json]:
    """Sorts converted rolls by step, and within a step by number."""

    def id_of(roll: Json) -> tuple[int, int]:
        (fields,) = roll.values()
        return fields["step"], fields.get("number", 0)

    return sorted(rolls, key=id_of)


def _waiting_rolls(owed: list[Json]) -> list[Json]:
    swings = [_swing(each["swing"]) for each in owed if "swing" in each]
    return swings + [_saving_throw(each) for each in owed if each["kind"] == "save"]


def _swing(old: Json) -> Json:
    numbers = old["roll"].get("numbers", {})
    fields = _pick(old, "step", "attacker", "target", "state", "is_allowed", "damage", "track", "is_vs_open")
    fields |= _stated(roll=_roll(old["roll"]), means=old["means"]) | _nonzero(number=old["number"])
    match old["way"]:
        case "weapon":
            fields |= _stated(
                weapon=_dcc_weapon(old["weapon"]), deed=old.get("deed"), may_deepen=bool(numbers.get("crit"))
            )
        case "trait":
            fields |= _nonzero(landed=numbers.get("landed")) | _stated(
                weapon=_swung_weapon(old["weapon"]),
                was_shaken=bool(numbers.get("was shaken")),
                has_raise=bool(numbers.get("raise")),
            )
    return {old["way"]: fields}


def _saving_throw(owed: Json) -> Json:
    numbers, words = owed["numbers"], owed["words"]
    stakes = _nonzero(damage=numbers["damage"], rounds=numbers["rounds"]) | _stated(
        track=None if words["track"] == "HP" else words["track"],
        mark=words["mark"],
        until=None if words["until"] == "fight" else words["until"],
        skips=bool(numbers["skips"]),
    )
    if not numbers["halves"]:
        stakes["halves"] = False
    fields = {"step": owed["step"], "roll": _roll(owed["roll"]), "saver": owed["target"]}
    return {"save": {**fields, **_nonzero(number=owed["number"]), "name": words["save"], "stakes": stakes}}


def _roll(old: Json) -> Json:
    bought = (("Luck", old.get("own_bonus"), "roller"), ("an ally's Luck", old.get("ally_bonus"), "ally"))
    kept = _pick(old, "player", "character", "against", "private", "is_foes", "foe", "is_amount")
    kept["throw"] = {**old["throw"], "parts": list(map(_thrown, old["throw"]["parts"]))}
    modifiers = [[name, amount, paid_by] for name, amount, paid_by in bought if amount is not None]
    return kept | _stated(modifiers=modifiers, style=_style(old.get("style"), old.get("numbers", {})))


def _thrown(old: Json) -> Json:
    """Marks DCC's crit and fumble dice, which were known by their labels, so that they deal no damage."""
    label = old["term"].get("label")
    return {**old, "term": {**old["term"], "source": label}} if label in ("Crit", "Fumble") else old


def _style(style: str | None, numbers: Json) -> Json | None:
    pushed = _stated(is_pushed="pushed" in numbers)
    unusual = {name: numbers[name] for name in ("target", "step") if numbers.get(name, 4) != 4}
    match style:
        case "trait":
            return {style: unusual | _stated(is_confirmed=bool(numbers.get("confirmed")))}
        case "damage":
            return {style: {"toughness": numbers.get("target", 4), **_pick(unusual, "step")}}
        case "skill":
            return {style: {"level": numbers["skill"], **_nonzero(boons=numbers["boons"]), **pushed}}
        case "sixes":
            return {style: pushed}
        case "digits":
            return {style: {}}
    return None


# Undo, and the table


def snapshot(old: Json, kept: Mapping[int, KeptRoll]) -> Json:
    """Converts what a step overwrote. A lone roll that it changed comes back only if it is still kept."""
    encounter, owed, rolls = play(old["encounter"], old.get("owed", []))
    step, before = old["roll"] or (0, {})
    if step in kept and not kept[step].is_undone:
        rolls.append(lone_roll(kept[step]._replace(old=before)))
    return {
        "encounter": encounter,
        "characters": [[each and character(each) for each in pair] for pair in old["characters"]],
        **_pick(old, "encounters_ended", "used_chance", "barrier"),
        **_stated(settings=list(map(_settings, old.get("settings", ()))), owed=owed, rolls=rolls),
    }


def redo(old: Json, kept: Mapping[int, KeptRoll]) -> Json:
    """Converts an undo that can be put back. The undone step's own roll is now kept only here."""
    step, forward = old["step"], snapshot(old["forward"], kept)
    if step in kept:
        forward["rolls"] = [*forward.get("rolls", ()), lone_roll(kept[step])]
    return {"step": step, "back": snapshot(old["back"], kept), "forward": forward}


def house_rules(old: Json) -> Json:
    """Writes down that `player_damage` is off where no value was stored, as its default is now on."""
    return {"player_damage": False, **old}


def _settings(old: Json) -> Json:
    rules = house_rules(old["rules"])
    rules = _omit(rules, "player_damage") if rules["player_damage"] else rules
    return {"rules": rules, "gms": old["gms"], **_stated(counters=old.get("points"))}


def tap(old: str) -> dict[str, Any]:
    """Converts the note of a used button, such as "12 soak:3:0:0:0"."""
    steps, _, button = old.partition(" ")
    action, *numbers = button.split(":")
    return {"action": action, "numbers": list(map(int, numbers)), "steps": int(steps)}
