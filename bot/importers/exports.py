"""Highcard's own JSON and CSV files: their keys and columns, writing them, and reading them back.

The formats are promised to users, so they name each game's fields and follow no inner class.
"""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from bot.games import GAMES, fields_for, idle_rules
from bot.games.boogie_knights.fields import QUALITIES, format_qualities
from bot.games.boogie_knights.sheet import ABILITIES, HERO_POINTS, KnightSheet, track_of
from bot.games.dcc import scores
from bot.games.dcc.fields import CLASS, SAVE_FIELDS, SCORE_FIELDS
from bot.games.dcc.numbers import MAX_SPECIAL
from bot.games.dcc.sheet import SAVE_NAMES, DccSheet
from bot.games.dcc.weapons import Weapon, format_weapons, weapon_record
from bot.games.savage_worlds.fields import ATTRIBUTES
from bot.games.ten_cards.fields import TenCardSheet, is_monster
from bot.importers import boogie_knights
from bot.importers.characters import Roster, check_roster, edit_from_values, tidy_values, with_own_values
from bot.importers.dcc import customs
from bot.importers.dcc.weapon_finding import is_as_exported, stated_in_json, with_exported_weapons
from bot.importers.dcc.weapons import Role, stated_under
from bot.importers.foundry import is_actor, read_actor
from bot.importers.json_values import as_text, character_values_in, read_records, records_in
from bot.importers.labels import GAME_COLUMN, PLAYER_COLUMN, labels_of, own_values
from bot.importers.text import escape_cell
from bot.importers.values import YES_NO, Caveats, Values, read_number, squeeze
from bot.rules import names
from bot.rules.game.belongings import COUNTERS, format_counters
from bot.rules.game.edits import Edit, kept_fields, put_values, values_of
from bot.rules.game.fields import SheetField
from bot.rules.game.fight import MAX_GMS, Table
from bot.rules.game.game import Game
from bot.rules.game.sheet_text import ALLY
from bot.rules.model.characters import Character
from bot.rules.model.foes import FoeTemplate, check_template
from bot.rules.model.holders import HP, MAX_POINTS, Dice, Holder, dice_text
from bot.rules.model.house_rules import MAX_STARTING_HERO_POINTS, HouseRules, as_typed, changed
from bot.rules.names import clean_name, listed, quoted
from bot.rules.refusal import Refusal, within

FORMAT = 1
MAX_FILE = 2_000_000  # bytes of JSON, which an import reads well within its limits of time and memory
_MAX_KINDS_OF_POINTS = 10
_HOUSE_RULES = (
    *("auto_deal", "hero_points", "funnel_luck", "cards", "pictures", "pings", "player_damage"),
    *("bleeding_out", "fleeting_luck", "nudge", "auto_skip", "cards_only"),
)
# These are left out where they are another game's, and nobody set them.
_LATER_RULES = ("order", "opener", "ace", "first", "suits", "jokers", "redeal", "points", "points_refill")
_MONSTER = "monster"  # a trait, whose value names the number that gives the cards
# The columns and keys of each of the first two games. A table of another game has only those that are set.
_GAMES_KEYS = {
    CLASS.key: "class, level, agility, luck, base luck, luck die, ac, attacks, action dice, saves, special",
    QUALITIES.key: f"hero points, abilities, qualities, {', '.join(f'{a}, {a} HP' for a in ABILITIES)}",
}
_WHOLE = re.compile("0|[1-9][0-9]{0,8}")
_PLAYER = re.compile(r"(?:<@)?([1-9][0-9]{0,18})>?")
_HOUSE_RULES_TYPE = TypeAdapter(HouseRules)
_FATE = ("is_lost", "rounds_left")  # only a lost body and the dying have these
_HURT_AGILITY = "hurt_agility"  # only while it is hurt, as `agility` has just the current value


@dataclass(frozen=True, slots=True)
class FoeRecord:
    """A prepared foe, as an export has it."""

    name: str
    count: int = 1
    agility: int = 10
    hit_points: tuple[int, ...] = ()
    hit_dice: str = ""
    ac: int | None = None
    attacks: tuple[Weapon, ...] = ()
    action_dice: Dice = customs.FOES_ACTION_DICE
    saves: Mapping[str, int] = field(default_factory=dict)
    special: str = ""
    abilities: Mapping[str, Dice] = field(default_factory=dict)  # all three, or none
    qualities: tuple[tuple[str, Dice], ...] = ()
    cards: int = 1
    traits: Mapping[str, str] = field(default_factory=dict)


_FOES_ATTACK = {"action_die": 0, "rolls_to_hit": True, "piercing": 0, "kind": ""}  # keys that each one has
_BLANK_FOE = asdict(FoeRecord(""))
_PREPARED = TypeAdapter(list[tuple[str, tuple[FoeRecord, ...]]])


def as_json(game: Game, house_rules: HouseRules, characters: Sequence[Character]) -> bytes:
    """Writes some characters, to take to another table. It says nothing of who runs this one."""
    records = [_character_record(each, game, house_rules) for each in characters]
    return _json_bytes({**_heading(game, house_rules), "characters": records})


def table_as_json(
    table: Table,
    characters: Sequence[Character],
    prepared: Sequence[tuple[str, tuple[FoeTemplate, ...]]] = (),
) -> list[bytes]:
    """Writes a whole table: as one file or, if it is very large, as several that each import alone."""
    heading = {
        **_heading(table.game, table.rules),
        "gms": list(map(str, table.gms)),
        "gm_points": {name: n for name, n in table.counters.items() if not table.own_counter(name)},
        **({"table_counters": format_counters(table)} if table.own_counters else {}),
    }
    party = (_character_record(each, table.game, table.rules) | _attendance(each) for each in characters)
    entries = [("characters", record) for record in party]
    for name, foes in prepared:
        entries.append(("prepared_foes", {"name": name, "foes": [_foe_record(f, table.game) for f in foes]}))
    files: list[dict[str, list[Any]]] = [{"characters": []}]
    size = 0
    for key, record in entries:
        more = len(_json_bytes({key: [record]}))
        if size and size + more > MAX_FILE:
            files.append({"characters": []})
            size = 0
        files[-1].setdefault(key, []).append(record)
        size += more
    return [_json_bytes(heading | lists) for lists in files]


def _heading(game: Game, house_rules: HouseRules) -> dict[str, Any]:
    unset = {name for name in idle_rules(game) if getattr(house_rules, name) == getattr(HouseRules(), name)}
    later = (name for name in _LATER_RULES if name not in unset)
    typed = as_typed(house_rules)
    rules = {name: typed[name] for name in (*_HOUSE_RULES, *later)}
    return {"format": FORMAT, "game": game.key, "house_rules": rules}


def _json_bytes(export: dict[str, Any]) -> bytes:
    return to_json(export, indent=2) + b"\n"


def _attendance(character: Character) -> dict[str, Any]:
    return {
        "is_away": character.is_away,
        "is_offered": character.is_offered,
        "cover": str(character.cover) if character.cover else None,
    }


def as_csv(characters: Sequence[Character], game: Game) -> bytes:
    """Writes characters as a spreadsheet: the game's main fields, and any other that is set."""
    blank = _common_cells(_blank(HouseRules()), game)
    main = dict.fromkeys((each.key for each in game.character_fields if each.is_stored and each.option), "")
    rows = []
    for character in characters:
        cells = _common_cells(character, game)
        row = _of_game(cells, blank, game)
        for pair in ((name, f"{name} HP") for name in ABILITIES):  # a die and its track go together
            row |= {label: cells[label] for label in pair if not row.keys().isdisjoint(pair)}
        for key, value in (main | _stored_values(character, game)).items():
            row[key.replace("_", " ").capitalize()] = escape_cell(value) if isinstance(value, str) else value
        rows.append(row)
    used = dict.fromkeys(label for row in (_of_game(blank, blank, game), *rows) for label in row)
    header = [label for label in {**blank, **used} if label in used]
    out = io.StringIO()
    writer = csv.DictWriter(out, header, quoting=csv.QUOTE_ALL)  # as some spreadsheets split at a semicolon
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _blank(house_rules: HouseRules) -> Character:
    return HERO_POINTS.set(Character(0, 0, ""), house_rules.hero_points)


def _of_game(values: dict[str, Any], blank: Mapping[str, Any], game: Game) -> dict[str, Any]:
    """Returns the values less those of other games that nobody has set."""
    own = kept_fields(game.fields)
    others = {
        squeeze(key) for mark, keys in _GAMES_KEYS.items() if mark not in own for key in keys.split(",")
    }
    others |= set() if "hp" in own else {"hp", "maxhp", "hitpoints"}
    return {key: value for key, value in values.items() if squeeze(key) not in others or value != blank[key]}


def _common_cells(character: Character, game: Game) -> dict[str, Any]:
    """Returns the cells by column. Each has one number, as a spreadsheet takes "3/6" for a date."""
    dcc, knight = DccSheet.of(character), KnightSheet.of(character)
    abilities: dict[str, str | int] = {}
    for name, dice in knight.abilities.items():
        abilities |= {name: dice_text(dice), f"{name} HP": track_of(character, name).current}
    return {
        "Name": escape_cell(character.name),
        "Class": escape_cell(dcc.class_name),
        "Level": dcc.level,
        "Agility": dcc.agility,
        **dict(zip(("Luck", "Base Luck"), dcc.luck or (None, None), strict=True)),
        "Luck die": f"d{dcc.luck_die}" if dcc.luck_die else None,
        **dict(zip(("HP", "Max HP"), character.tracks.get(HP, (None, None)), strict=True)),
        "Hero points": HERO_POINTS.of(character),
        **abilities,
        "Qualities": escape_cell(format_qualities(knight.qualities)),
        "Benched": "yes" if character.benched else "no",
        PLAYER_COLUMN: f"<@{character.player}>",  # a bare id would be rounded to 15 digits
        GAME_COLUMN: game.key,
        "AC": dcc.ac,
        "Attacks": escape_cell(format_weapons(dcc.attacks)),
        "Dead": "yes" if character.is_dead else "no",
    }


def _foe_record(foe: FoeTemplate, game: Game) -> dict[str, Any]:
    dcc, knight = DccSheet.of(foe), KnightSheet.of(foe)
    fields = [each for each in fields_for(game) if each.is_stored and each.of != "characters"]
    traits = _traits(foe, [each for each in fields if not each.is_fixed])
    traits |= {ALLY.key: ALLY.get(foe)} if foe.is_ally else {}
    if is_monster(foe):
        traits[_MONSTER] = next(each.key for each in fields if each.is_fixed)
    record = FoeRecord(
        name=foe.name,
        count=foe.count,
        agility=dcc.agility,
        hit_points=foe.hit_points,
        hit_dice=foe.hit_dice,
        ac=dcc.ac,
        action_dice=dcc.action_dice or customs.FOES_ACTION_DICE,
        saves={str(save): bonus for save, bonus in dcc.saves.items()},
        special=dcc.special,
        abilities=knight.abilities if knight.is_armed else {},
        qualities=knight.qualities,
        cards=foe.cards,
        traits=traits,
    )
    attacks = tuple(_FOES_ATTACK | weapon_record(weapon) for weapon in dcc.attacks)
    return _of_game(asdict(record) | {"attacks": attacks}, _BLANK_FOE, game)


def _character_record(character: Character, game: Game, house_rules: HouseRules) -> dict[str, Any]:
    record, blank = _common_keys(character), _common_keys(_blank(house_rules))
    if "abilities" not in _of_game(record, blank, game):  # nor their tracks, unless those are wounded
        tracks = record["hit_points"].items()
        record["hit_points"] = {
            name: track for name, track in tracks if track != blank["hit_points"].get(name)
        }
    return _of_game(record, blank | {"hit_points": {}}, game) | _stored_values(character, game)


def _common_keys(character: Character) -> dict[str, Any]:
    dcc, knight = DccSheet.of(character), KnightSheet.of(character)
    tracks = {name: track_of(character, name) for name in ABILITIES} | dict(character.tracks)
    return {
        "name": character.name,
        "player": str(character.player),  # JavaScript would round a number this long
        "class": dcc.class_name,
        "level": dcc.level,
        "agility": dcc.agility,
        "luck": dcc.luck.current if dcc.luck else None,
        "base_luck": dcc.luck.max if dcc.luck else None,
        "luck_die": dcc.luck_die,
        "hero_points": HERO_POINTS.of(character),
        "abilities": {name: dice_text(dice) for name, dice in knight.abilities.items()},
        "qualities": [{"name": phrase, "dice": dice_text(dice)} for phrase, dice in knight.qualities],
        "hit_points": {name: {"current": now, "max": most} for name, (now, most) in tracks.items()},
        "benched": character.benched,
        "ac": dcc.ac,
        "attacks": list(map(weapon_record, dcc.attacks)),
        "is_dead": character.is_dead,
    }


def _traits(holder: Holder, fields: Sequence[SheetField]) -> dict[str, str]:
    """Returns the text of each field that is set. Vigor and Spirit go without their d."""
    sizes = {each.key for each in ATTRIBUTES.values()}
    texts = values_of(holder, fields)
    return {key: text.removeprefix("d") if key in sizes else text for key, text in texts.items()}


def _stored_values(character: Character, game: Game) -> dict[str, str | int]:
    """Returns what not every character has, by its key."""
    fate: dict[str, str | int] = {"is_lost": True} if character.is_lost else {}
    if character.rounds_left is not None:
        fate["rounds_left"] = character.rounds_left
    fields = [f for f in fields_for(game) if f.is_stored and f.of != "foes" and f.kind != "points"]
    traits = _traits(scores.with_saves_as_rolled(character), fields)
    for name, track in DccSheet.of(character).scores.items():
        if name != "Agility":
            traits[SCORE_FIELDS[name].key] = str(track)
        elif not (track.is_full and track.current):
            traits[_HURT_AGILITY] = str(track)
    values = {key: int(text) if _WHOLE.fullmatch(text) else text for key, text in traits.items()}
    points = {
        re.sub(r"\W+", "_", name.casefold()): n
        for name, n in character.counters.items()
        if name != HERO_POINTS.name and not character.own_counter(name)
    }
    return {**fate, **values, **points}


def find_game(key: str, at_table: Game | None) -> Game:
    """Returns the game that an export names, or refuses it."""
    known = {**GAMES, at_table.key: at_table} if at_table else GAMES
    if key.lower() not in known:
        raise Refusal(f"The export's game can't be {quoted(key)}. Write {listed(known, 'or')}.")
    return known[key.lower()]


def stored_fields(at_table: Game | None) -> dict[str, SheetField]:
    """Returns the fields that not every export has, by squeezed key. The table's game comes first."""
    fields = kept_fields(each for each in fields_for(at_table) if each.is_stored and each.of != "foes")
    fields[_HURT_AGILITY] = replace(SCORE_FIELDS["Agility"], label="Hurt Agility")
    return {squeeze(key): each for key, each in fields.items()}


def is_fate_column(label: str) -> bool:
    return squeeze(label) in map(squeeze, _FATE)


def read_export(
    export: dict[str, Any], as_written: dict[str, Any], at_table: Game | None, caveats: Caveats
) -> Roster:
    """Reads our own JSON, given once with its keys in lower case and once as written."""
    version = read_number("the export's format", as_text("format", export["format"]))
    if version != FORMAT:
        raise Refusal(
            f"That export is in format {version}, and this bot reads format {FORMAT}. "
            "Ask whoever runs the bot to update it, or export the table as CSV."
        )
    game = as_text("game", export.get("game")).strip()
    game = game and find_game(game, at_table).key
    house_rules = _read_house_rules(export.get("house_rules"))
    as_written = {name.lower(): value for name, value in as_written.items()}
    prepared = _read_prepared(as_written.get("prepared_foes") or [], at_table)
    gms = _read_gms(export["gms"]) if "gms" in export else None
    records = records_in(export.get("characters") or [])
    stored = stored_fields(at_table)
    placed = read_records(records, lambda record: _read_record(record, stored, caveats))
    sheets = check_roster(placed, at_table, caveats) if records or (gms is None and not prepared) else ()
    return Roster(
        sheets,
        "a Highcard JSON export",
        game or None,
        house_rules,
        gms=gms,
        gm_points=_read_gm_points(as_written.get("gm_points") or {}),
        table_counters=COUNTERS.check(as_text("table_counters", export.get("table_counters"))),
        lots=prepared,
        notes=caveats.sentences(),
    )


def read_exported_row(
    cells: Sequence[tuple[str, str]], common: Values, stored: Mapping[str, SheetField], caveats: Caveats
) -> Edit:
    """Reads a row of our own CSV, from its labelled cells and the common values among them."""
    said = stated_under(cell for cell in cells if squeeze(cell[0]) not in stored)
    attacks = next((each.text for each in said if each.role is Role.ATTACK), None)
    labels = labels_of(GAMES.get(common.get("game", "").lower()))
    is_games_own = attacks and labels.is_games_own("attacks") and not is_as_exported(attacks)
    if is_games_own:  # someone typed it, so it is in their own game's words
        said, attacks = [each for each in said if each.role is not Role.ATTACK], None
    sheet = with_exported_weapons(_read_common(common, caveats), said, attacks, caveats)
    sheet = _with_stored(sheet, cells, stored, caveats)
    own = [cell for cell in cells if is_games_own and labels.find(cell[0]) == labels.find("attacks")]
    return with_own_values(sheet, own_values(labels, own), labels, caveats)


def read_foe_record(record: FoeRecord, game: Game | None = None) -> FoeTemplate:
    """Returns the foe that a record describes, or refuses a bad value."""
    foe = check_template(
        FoeTemplate(record.name, record.count, record.hit_points, record.hit_dice, record.cards)
    )
    if len(record.special) > MAX_SPECIAL:
        raise Refusal(f"The special text of {foe.name} is too long. Keep it to {MAX_SPECIAL} characters.")
    numbers = DccSheet(
        ac=record.ac,
        attacks=record.attacks,
        action_dice=record.action_dice,
        saves={save: record.saves[save] for save in SAVE_NAMES if save in record.saves},
        special=record.special,
    )
    foe = foe.with_sheet(customs.check_foe_sheet(numbers, record.agility))
    foe = foe.with_sheet(boogie_knights.FoeDice(dict(record.abilities), record.qualities).sheet())
    foe = foe.with_sheet(TenCardSheet(is_monster=_MONSTER in record.traits))
    fields = kept_fields(each for each in fields_for(game) if each.is_stored and each.of != "characters")
    traits = {key: text for key, text in record.traits.items() if key in fields}
    return put_values(ALLY.put(foe, record.traits.get(ALLY.key, "")), traits, fields.values())


def _read_record(record: dict[str, Any], stored: Mapping[str, SheetField], caveats: Caveats) -> Edit:
    if is_actor(record):
        return read_actor(record, labels_of(None), caveats)
    common = {name: value for name, value in record.items() if squeeze(name) not in stored}
    values = character_values_in(common, labels_of(None), caveats)
    sheet = _read_common({**values, "player": as_text("player", record.get("player"))}, caveats)
    sheet = with_exported_weapons(sheet, list(stated_in_json(common)), record.get("attacks"), caveats)
    rest = [
        (name, as_text(name, value)) for name, value in record.items() if name in _FATE or name not in common
    ]
    return _with_attendance(_with_stored(sheet, rest, stored, caveats), record)


def _read_common(values: Values, caveats: Caveats) -> Edit:
    """Reads the values that every export has. They are exact, so a blank class or Luck die means none."""
    values = {**values, "max agility": values["agility"]} if "agility" in values else values
    given = tidy_values(values)
    sheet = edit_from_values(given, quoted(values.get("name") or "no name"), caveats)
    sheet = replace(sheet, player=_read_person(given["player"]) if "player" in given else None)
    is_cleared = "luck die" in values and "luck die" not in sheet.values
    return sheet.with_values({"luck die": ""}) if is_cleared else sheet


def _with_stored(
    sheet: Edit, cells: Sequence[tuple[str, str]], stored: Mapping[str, SheetField], caveats: Caveats
) -> Edit:
    """Adds the values that not every character has. One that can't be read is left out."""
    if sheet.is_dead is not None:
        is_lost, rounds = (next((t for c, t in cells if squeeze(c) == squeeze(name)), "") for name in _FATE)
        sheet = replace(
            sheet,
            is_lost=sheet.is_dead and YES_NO.get(is_lost.lower(), False),
            rounds_left=read_number("the rounds left", rounds) if rounds else None,
        )
    for label, text in cells:
        if (each := stored.get(squeeze(label))) and text.strip():
            try:
                sheet = sheet.with_values({each.key: each.check(re.sub(r"^([0-9]+)\.0+$", r"\1", text))})
            except Refusal:
                who = quoted(sheet.name or "no name")
                caveats.leave_out(f"some of the sheet of {who}", f"{each.label} {text}")
    return scores.at_full_scores(sheet, SAVE_FIELDS.values())


def _read_person(text: str) -> int:
    """Reads a Discord user's id, bare or as a mention."""
    match = _PLAYER.fullmatch(text)
    if not match or int(match[1]) >= 2**63:
        raise Refusal(f"{quoted(text)} isn't a Discord user's id. Put back what was exported, or blank it.")
    return int(match[1])


def _read_gms(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list) or len(value) > MAX_GMS:
        raise Refusal(f"The export's gms must be a list of up to {MAX_GMS} users' ids. Fix or remove it.")
    return tuple(dict.fromkeys(_read_person(as_text("gms", each)) for each in value))


def _read_gm_points(value: Any) -> dict[str, int]:
    if not isinstance(value, dict) or len(value) > _MAX_KINDS_OF_POINTS:
        raise Refusal("I can't read the export's gm_points. Fix or remove it.")
    numbers = {
        clean_name(name): read_number("the GM's points", as_text(name, n)) for name, n in value.items()
    }
    return {name: within("A GM's store of points", n, 0, MAX_POINTS) for name, n in numbers.items()}


def _read_prepared(value: Any, game: Game | None) -> tuple[tuple[str, tuple[FoeTemplate, ...]], ...]:
    try:
        pairs = _PREPARED.validate_python([(each["name"], each["foes"]) for each in value])
    except (ValidationError, TypeError, KeyError):
        raise Refusal("I can't read the export's prepared foes. Fix or remove prepared_foes.") from None
    prepared = {
        names.key(name): (clean_name(name), tuple(read_foe_record(each, game) for each in sheets))
        for name, sheets in pairs
        if sheets
    }
    return tuple(prepared.values())


def _read_house_rules(value: Any) -> HouseRules | None:
    if value is None:
        return None
    points = ""
    if isinstance(value, dict):  # release 1 had no such rule, and its players dealt no damage
        value = {"player_damage": False, **value}
        points = as_text("points", value.pop("points", None))
    try:
        rules = _HOUSE_RULES_TYPE.validate_python(value)
    except ValidationError as error:
        name = str((error.errors()[0]["loc"] or ["house_rules"])[0])
        raise Refusal(f"I can't read {quoted(name)} in the export's house rules. Fix or remove it.") from None
    within("The house rule for hero points", rules.hero_points, 0, MAX_STARTING_HERO_POINTS)
    return changed(rules, {"nudge": rules.nudge, "suits": rules.suits, "points": points})


def _with_attendance(sheet: Edit, record: dict[str, Any]) -> Edit:
    """Adds whether the character is away, on offer or covered, where the export says."""
    is_away, is_offered = (
        YES_NO.get(as_text(name, record.get(name)).lower()) for name in ("is_away", "is_offered")
    )
    sheet = replace(sheet, is_away=is_away, is_offered=is_offered)
    if "cover" not in record:
        return sheet
    cover = _read_person(as_text("cover", record["cover"])) if record["cover"] else 0
    return replace(sheet, cover=0 if cover == sheet.player else cover)
