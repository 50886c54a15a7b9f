"""Plays recorded actions at a saved table as its users would, and writes down what they see.

An action is a list: who acts, a verb, and the verb's arguments. It finds buttons and form fields by
their labels, on messages that today's code has posted, so it knows no id and no stored shape.
"""

import csv
import difflib
import json
import lzma
import re
import sqlite3
from contextlib import aclosing, asynccontextmanager, closing
from itertools import chain
from pathlib import Path
from unittest.mock import patch

import simcord

from bot.storage import schema
from bot.storage.database import Database
from tests.support.server import controls, is_private, readable, running, text_of

FOLDER = Path(__file__).parent
EXPORTS = "exports"  # the one recording that starts from an empty database
DATABASES = sorted(
    f"{file.parent.name}/{file.name.removesuffix('.json.xz')}" for file in FOLDER.glob("*/*.json.xz")
)
_JSON = "(file .json)"
_CSV = "(file .csv)"
_PUBLIC_THREAD, _PRIVATE_THREAD = 11, 12


def read_text(file):
    data = file.read_bytes()
    return (lzma.decompress(data) if file.suffix == ".xz" else data).decode()


def write_database(name, folder):
    """Writes the SQLite file that an earlier release left, from its dump."""
    dump, file = next(FOLDER.glob(f"{name}.sql*")), folder / "old.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.executescript(read_text(dump))
    return file


def recording_of(name):
    """Loads who was where in a saved database, and each scene's actions with what they should show."""
    return json.loads(read_text(FOLDER / f"{name}.json.xz"))


def save_recording(name, recording):
    text = json.dumps(recording, ensure_ascii=False, indent=0)
    (FOLDER / f"{name}.json.xz").write_bytes(lzma.compress(text.encode()))


async def differences(url, recording, scenes):
    """Plays the scenes, puts what was shown into them, and returns a diff for each action that differed."""
    found = []
    async with replaying(url, recording) as replay:
        for scene in scenes:
            async with replay.visiting(scene["place"]):
                for step in scene["steps"]:
                    shown = await replay.play(step["action"])
                    # Turns that began in one second come in any order, as do a public and a private reply.
                    seen = replay.seen
                    in_any_order = "/turns" in step["action"] or bool(seen and seen.public and seen.private)
                    if changed := _changed_lines(step["shows"], shown, in_any_order):
                        step["shows"] = shown
                        found.append("\n".join([f"{scene['place']}: {step['action']}", *changed]))
    return found


def _changed_lines(expected, shown, in_any_order):
    if _JSON in expected and _JSON in shown:
        old, new = (json.loads(text.partition(_JSON)[2]) for text in (expected, shown))
        expected, shown = (json.dumps(each, indent=0) for each in (old, _without_new_keys(new, old)))
    elif _CSV in expected and _CSV in shown:
        expected, shown = _cells(expected), _cells(shown)
    lines = expected.split("\n"), shown.split("\n")
    if in_any_order:
        lines = map(sorted, lines)
    return list(difflib.unified_diff(*lines, n=1, lineterm=""))[3:]


def _cells(shown):
    """Puts each cell of a CSV on a line with its column's name, as columns may come in any order."""
    rows = csv.DictReader(shown.partition(_CSV)[2].strip().splitlines())
    return "\n".join(f"{row['Name']}, {column}: {row[column]}" for row in rows for column in sorted(row))


def _without_new_keys(new, old):
    """An export may gain keys, but must keep those that it had."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: _without_new_keys(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(_without_new_keys, new, old))
    return new


@asynccontextmanager
async def replaying(url, setting):
    """Starts the bot in a Discord that has the servers, channels and people of `setting`."""
    async with aclosing(Database(url)) as database:  # this bot is a new one, and must register its commands
        await database.write(
            lambda c: [c.execute(t.delete()) for t in (schema.registrations, schema.applications)]
        )
    async with running(url, frozen_at=setting["now"]) as server:
        server.chance.keeps_stored_seeds = setting["keeps_stored_seeds"]
        replay = Replay(server, setting)
        await server.env.settle()
        yield replay


class Replay:
    def __init__(self, server, setting):
        self.server, self.offered, self.seen = server, [], None
        self._saved = []
        self._tables = {name: place["table"] for name, place in setting["places"].items()}
        self._people, self._places = {}, {}
        self._make_discord(setting)
        self._names = {str(id_): name for name, id_ in setting["people"].items()}
        self._names |= {str(place.id): name for name, place in self._places.items()}
        self._place = self._table = None

    def _make_discord(self, setting):
        env = self.server.env

        def with_id(id_):
            ids = chain([id_], iter(env.backend.snowflake, None))
            return patch.object(env.backend, "snowflake", side_effect=ids)

        guilds = {each["guild"] for each in setting["places"].values()}
        guilds = {id_: env.create_guild("Game night", id=id_) for id_ in guilds}
        for name, id_ in setting["people"].items():
            with with_id(id_):
                user = env.create_user(name)
            self._people |= {(guild.id, name): guild.add_member(user) for guild in guilds.values()}
        for name, place in setting["places"].items():
            guild = guilds[place["guild"]]
            with with_id(place["id"]):
                if not place["parent"]:
                    self._places[name] = guild.create_text_channel(name)
                    continue
                kind = _PRIVATE_THREAD if place["is_private"] else _PUBLIC_THREAD
                thread = env.backend.create_thread(place["parent"], name, self.server.gm.id, type=kind)
            for id_ in setting["people"].values():
                env.backend.add_thread_member(thread.id, id_)
            self._places[name] = simcord.ChannelHandle(env, guild, thread)

    @asynccontextmanager
    async def visiting(self, place):
        """Plays in that channel, and then puts its table back as it was."""
        self._place, self._table, self.offered = self._places[place], self._tables[place], []
        await self._save()
        yield
        await self._restore()

    async def play(self, action):
        """Does the action with dice that depend on it alone, and returns what it showed."""
        who, verb, *arguments = action
        if verb in ("save", "restore"):
            return await (self._save() if verb == "save" else self._restore()) or ""
        self.server.chance.reseed(repr([self._place.name, action]))
        person = self._people[self._place.guild.id, who]
        doing = {
            "types": self._type,
            "presses": self._press,
            "fills in": self._fill,
            "is offered": self._suggest,
            "loads the dice": self._load_dice,
            "imports": self._import,
            "opens a channel": self._open_channel,
        }
        shown = await doing[verb](person, *arguments)
        return re.sub(r"\d{17,}", lambda id_: self._names.get(id_[0], "…"), shown)

    async def _type(self, person, line, **more):
        return self._show(await self.server.type(person, line, self._place, **more))

    async def _press(self, person, label):
        """Presses a button, or looks for it behind More or Answer."""
        for way_in in (label, "More", "Answer"):
            if seen := await self._tap(person, way_in):
                shown = self._show(seen)
                if way_in != label and (seen := await self._tap(person, label)):
                    shown = self._show(seen)
                return shown
        return f"There is no {label}, only {[each[0] for each in self.offered]}."

    async def _tap(self, person, label):
        for each, message, id_, values in self.offered:
            if each == label:
                return await self.server.send_id(person, id_, self._place, message=message, values=values)
        return None

    async def _fill(self, person, values):
        if not self.seen.result.modal and self.seen.private.startswith("Whose"):  # a GM's own comes first
            await self._press(person, self.offered[0][0])
        fields = self.seen.form if self.seen.result.modal else {}
        if not fields or not values.keys() <= fields.keys():
            return f"No form with {list(values)} is open."
        return self._show(await self.server.fill(person, self.seen, values))

    async def _suggest(self, person, command, option):
        return "\n".join(await self.server.suggested(person, command, option, "", self._place))

    async def _load_dice(self, _person, way):
        """Makes every roll nearly the worst or nearly the best, until the next restore."""
        ways = {"low": lambda sides: min(2, sides), "high": lambda sides: max(sides - 1, 1)}
        self.server.chance.loaded = ways[way]
        return ""

    async def _open_channel(self, person, game):
        """Moves to a new table, whose GM is that person."""
        self._place = self._place.guild.create_text_channel("elsewhere")
        await self.server.env.settle()
        await self.server.type(person, f"/table setup game:{game}", self._place)
        return ""

    async def _import(self, person, saved):
        file = Path(saved).name, (FOLDER / saved).read_bytes()
        return await self._type(person, "/character import", file=file)

    def _show(self, seen):
        self.seen, lines, offered = seen, [], []
        for message in seen.messages + seen.updated:
            choices = list(_choices(message))
            offered += choices
            lines += ["(private)"] if is_private(message) else []
            lines += [text_of(message), *_embed_fields(message), *self._attached_text(message)]
            lines += [" ".join(f"[{label}]" for label, *_ in choices)] if choices else []
        if seen.result.modal:
            lines.append(f"(form) {seen.result.modal['title']}")
            lines += [f"{label}: {_filled_with(control)}" for label, control in seen.form.items()]
        if seen.pinged:
            lines.append(f"(pings) {seen.pinged}")
        self.offered = offered
        return "\n".join(lines)

    def _attached_text(self, message):
        for attachment in message.attachments:
            if not (name := attachment["filename"]).endswith(".png"):
                text = self.server.env.backend.cdn.get(attachment["url"]).decode("utf-8-sig")
                if name.endswith(".json"):  # the order of keys means nothing
                    text = json.dumps(json.loads(text), ensure_ascii=False, indent=0, sort_keys=True)
                yield f"(file {Path(name).suffix})\n{text}"

    async def _save(self):
        def read(connection):
            return [
                (table, connection.execute(table.select().where(key == self._table)).mappings().all())
                for table in schema.metadata.sorted_tables
                if (key := table.c.id if table is schema.tables else table.c.get("table_id")) is not None
            ]

        self._saved.append((await self.server.database.read(read), self._place, self.offered))

    async def _restore(self):
        """Goes back to the latest save, so that another choice can be tried from the same moment."""
        saved, self._place, self.offered = self._saved.pop()
        self.server.chance.loaded = None

        def write(connection):
            connection.execute(schema.tables.delete().where(schema.tables.c.id == self._table))
            for table, rows in saved:
                if rows:
                    connection.execute(table.insert(), [dict(row) for row in rows])

        await self.server.database.write(write)


def _choices(message):
    """Yields the label of each button and menu item, with what it takes to choose it."""
    for control in controls(message):
        if "label" in control:
            yield control["label"], message, control["custom_id"], None
        for option in control.get("options", []):
            yield option["label"], message, control["custom_id"], [option["value"]]


def _embed_fields(message):
    return [
        readable(f"{f['name']}: {f['value']}") for embed in message.embeds for f in embed.get("fields", [])
    ]


def _filled_with(control):
    if "options" in control:
        return " | ".join(each["label"] + " ✓" * bool(each.get("default")) for each in control["options"])
    return control.get("value") or control.get("default") or ""
