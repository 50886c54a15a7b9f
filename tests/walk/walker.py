"""A group that does whatever comes into its head, and what must hold whatever that is."""

import sqlite3
from collections import Counter
from contextlib import closing

from bot.games.dcc.spells import SPELLS
from bot.rules.game import fighters
from bot.rules.game.open_rolls import LoneRoll
from bot.rules.model.marks import Ref
from bot.rules.names import key
from bot.rules.play import modifiers
from bot.rules.play.dealing import every_card
from bot.service.outcome import Unknown
from tests.support import quiet, sums
from tests.support.server import controls, is_private, labels
from tests.support.whims import Whims, action_of, house_rules_for

# These leave little to play with, so most urges to use them pass.
_DRASTIC = ("/table delete", "/forget-me", "/end", "/away", "/leave", "/character remove", "end")
_HANDED_OVER = {("highcard-table.json", True), ("highcard-history.md", True), ("highcard-table.json", False)}
_STORED = ("tables", "characters", "channels", "lots", "journal")
_STAPLES = ("attack", "attack", "attack", "damage", "roll", "act", "heal", "deal", "mark", "foe list")
_OF_DCC = ("save", "cast", "rest")  # their buttons are reached in no other way
_STAPLES += ("character list", "table refresh")


def play_of(step):
    settings = step.maybe_table and (step.table.rules, step.table.counters)
    attacks_and_saves = [each for each in step.rolls if not isinstance(each, LoneRoll)]
    return step.party, step.encounter, step.encounters_ended, step.owed, attacks_and_saves, settings


class Walker:
    def __init__(self, server, file, game, rng, outcomes):
        """`outcomes` grows by the service's answer to each interaction."""
        self.server, self.game, self.rng = server, game, rng
        server.accepts_previews = False  # its buttons are tapped at random, like any others
        self._file, self._outcomes = file, outcomes
        self.people = [server.gm, server.ann, server.bob, server.member("stranger")]
        self.whims = Whims(rng, game, self.people)
        self.places, self.here = [server.channel], server.channel
        self.trail, self.done, self.asked = [], Counter(), Counter()
        self.sums = 0
        self._old_buttons, self._read_at, self._read = [], None, None

    async def walk(self, steps):
        self.places += [await self.server.thread(), await self._private_thread()]
        for _ in range(steps):
            await self._step()
        for place in self.places:
            self.here = place
            await self._play_on()
            await self._copy_the_table()

    async def _private_thread(self):
        thread = await self.server.thread(private=True)
        for person in self.people:
            self.server.env.backend.add_thread_member(thread.id, person.id)
        return thread

    async def _step(self):
        rng = self.rng
        self._reminders.look.cancel()  # a look on the real clock would make a walk unrepeatable
        if rng.random() < (0.05 if self.here is self.places[0] else 0.2):
            self.here = rng.choice([place for place in self.places if place is not self.here])
        await self._set_the_scene()
        person, luck = rng.choices(self.people, [12, 4, 3, 1])[0], rng.random()
        recent = [b for b in self._old_buttons[-25:] if b[0].channel_id == self.here.id]
        if luck < 0.01:
            self.trail.append("restart")
            await self.server.restart()
        elif luck < 0.02:
            self.trail.append("time passes")
            self.server.ahead += rng.choice([1000, 100_000])
        elif luck < 0.03:
            await self._dawdle()
        elif luck < 0.05:
            await self._play_on()
        elif luck < 0.07:
            await self._copy_the_table()
        elif luck < 0.09:
            await self._change_and_give_back()
        elif luck < 0.13 and self._old_buttons:
            await self._carry_on(person, await self._tap(person, *rng.choice(self._old_buttons)))
        elif luck < 0.5 and recent:
            message, control = self.whims.least_tried(recent, lambda button: action_of(button[1]))
            if self._dares(action_of(control)):
                await self._carry_on(person, await self._tap(person, message, control))
        else:
            commands = self.server.commands()
            name = rng.choice(self._staples) if luck < 0.7 else self.whims.least_tried(commands)
            if self._dares(f"/{name}"):
                options = self.whims.options(commands[name])
                await self._suggest(person, name, options)
                await self._carry_on(person, await self._type(person, name, options))

    @property
    def _staples(self):
        return _STAPLES + _OF_DCC if SPELLS in self.game.parts else _STAPLES

    @property
    def _reminders(self):
        return self.server.env.bot.get_cog("Reminders")

    async def _dawdle(self):
        for _ in range(2):  # the second reminder has buttons
            self.trail.append("nobody plays")
            self.server.ahead += 150
            await self._reminders._send_all()
            newest = [m for m in self.server.messages(self.here)[-1:] if not is_private(m)]
            self._old_buttons += [(m, c) for m in newest for c in controls(m)]
        self._read_at = None

    def _note_buttons(self, seen):
        self._old_buttons += [(m, c) for m in seen.messages if not is_private(m) for c in controls(m)]

    def _dares(self, what):
        return what not in _DRASTIC or self.rng.random() < 0.4

    async def _set_the_scene(self):
        """Left to chance, there would seldom be a fight."""
        server, rng, step = self.server, self.rng, await self._look()
        if step.maybe_table is None:
            await self._type(server.gm, "table setup", {"game": self.game.key})
            rules = {"pictures": "on" if rng.random() < 0.1 else "off"}
            rules |= {
                "cards": rng.choice(["per character", "per player"]),
                "nudge": rng.choice(["off", "2m"]),
                "cards-only": "on" if rng.random() < 0.1 else "off",
            }
            await self._type(server.gm, "table rules", rules | house_rules_for(self.game, rng))
            for player, (name, typed) in zip(
                self.people[1:3] * 9, self.game.sample_party.items(), strict=False
            ):
                await self._type(player, "character add", {"name": name, **typed})
            await self._add_hangers_on()
        elif step.table.has_lost_its_gm and rng.random() < 0.3:
            await self._type(server.ann, "table gm", {"user": server.ann})
            await self._type(server.ann, "table gm", {"user": server.gm})
        if step.encounter is None and rng.random() < 0.5:
            game = step.maybe_game or self.game
            await self._type(server.gm, rng.choice(["deal", "deal", "foe add"]), {"foes": game.sample_foes})
        foes = [seat.foe.name for seat in step.scene.foe_seats] if step.maybe_table else []
        self.whims.names = [*(each.name for each in step.party.values()), *foes] or ["Mira"]

    async def _add_hangers_on(self):
        """Some buttons need a character that the GM can hand out, one with few numbers, or a funnel."""
        keys = {field.prompt.key for field in self.game.fields}
        if self.rng.random() < 0.5:
            edges = {"edges": "Tactician"} if "edges" in keys else {}
            await self._type(self.server.gm, "character add", {"name": "Hireling", **edges})
        if "level" in keys and self.rng.random() < 0.3:
            for number, player in enumerate(self.people[1:3] * 3):
                await self._type(player, "character add", {"name": f"Serf {number}", "level": 0, "hp": 1})

    async def _suggest(self, person, name, options):
        for option in self.server.commands()[name]:
            if option.get("autocomplete") and self.rng.random() < 0.1:
                typed = options.get(option["name"], "")[: self.rng.choice([0, 2, 100])]
                self.trail.append(f"{person.name} begins /{name} {option['name']}:{typed}")
                await self.server.suggested(person, name, option["name"], typed, self.here)

    async def _carry_on(self, person, seen):
        """Most forms are filled in, and most questions answered."""
        while self.rng.random() < 0.9:
            offered = [(m, control) for m in seen.messages if is_private(m) for control in controls(m)]
            if seen.result.modal:
                values = self.whims.form(seen.result.modal)
                what = f"{person.name} fills in {seen.result.modal['title']}: {values}"
                seen = await self._checked("form", what, self.server.submit(person, seen, values))
            elif offered and self.rng.random() < 0.8:
                seen = await self._tap(person, *self.rng.choice(offered))
            else:
                return

    async def _type(self, person, name, options):
        doing = self.server.type(person, f"/{name}", self.here, **options)
        return await self._checked(f"/{name}", f"{person.name} types /{name} {options}", doing)

    async def _tap(self, person, message, control):
        self.here = next(place for place in self.places if place.id == message.channel_id)
        values = [self.rng.choice(control["options"])["value"]] if "options" in control else None
        doing = self.server.send_id(person, control["custom_id"], self.here, message=message, values=values)
        what = f"{person.name} taps {control.get('label', values)} ({control['custom_id']})"
        return await self._checked(action_of(control), what, doing)

    async def _checked(self, kind, what, doing):
        self.trail.append(f"[{self.here.name}] {what}"[:300])
        before, rows = await self._look(), self._rows()
        self._outcomes.clear()
        seen = await doing
        self.trail.append(f"    {seen.public[:300]!r} {seen.private[:200]!r}")
        *earlier, outcome = self._outcomes
        assert all(each.handover for each in earlier)
        assert str(Unknown()) not in seen.private
        self._note_buttons(seen)
        for message in seen.messages + seen.updated:
            quiet.check_buttons(message)
        if outcome.refusal or outcome.question:
            self.asked[kind] += not outcome.refusal
            assert self._rows() == rows, "a refusal or a question changed something"
            return seen
        self.done[kind] += 1
        after = await self._look()
        _check_whole(after)
        _check_gms(kind, before, after)
        if earlier:
            sent = {(m.attachments[0]["filename"], is_private(m)) for m in seen.messages if m.attachments}
            assert sent == _HANDED_OVER, "a table was erased without its files"
        quiet.check_points(outcome)
        self.sums += sums.check(outcome)
        if after.maybe_table and any(not is_private(message) for message in seen.messages):
            quiet.check_can_answer(after.scene, self.server.newest(self.here))
        if before.maybe_table and after.maybe_table and play_of(before) != play_of(after):
            assert outcome.has_erased or after.channel.last_step != before.channel.last_step, "no history"
            is_new_step = after.channel.undo_step == after.channel.last_step and not outcome.has_erased
            if is_new_step and before.table.id == after.table.id and self.rng.random() < 0.15:
                await self._undo_and_redo(before, after)
        return seen

    async def _undo_and_redo(self, before, after):
        if not (gm := self._gm(before)) or gm.id not in after.table.gms:
            return
        played_before, played = ({(c.id, c.player) for c in s.party.values()} for s in (before, after))
        if after.table.is_gm_on_trial and played - played_before:
            return  # who may neither erase a character nor take one from its player
        self.trail.append("undo and redo")
        undone = await self.server.type(gm, "/undo", self.here)
        assert play_of(await self._look()) == play_of(before), f"undo did not restore: {undone.private}"
        offer = next(message for message in undone.messages if "Redo" in labels(message))
        redone = await self.server.press(gm, "Redo", offer)
        assert play_of(await self._look()) == play_of(after), f"redo did not restore: {redone.private}"
        self._note_buttons(redone)

    async def _play_on(self):
        """Whatever has happened, the GM can move the fight on from its board."""
        step = await self._look()
        if not step.encounter or not (gm := self._gm(step)):
            return
        await self._type(gm, "board", {})  # which may be a step, and be undone and redone
        board = next(m for m in reversed(self.server.messages(self.here)) if m.embeds and not is_private(m))
        step = await self._look()
        if all(map(step.fight.is_down, step.fight.seats)):
            return
        onward = [c for c in controls(board) if action_of(c) in ("act", "pass", "pass-menu", "deal")]
        assert onward, f"the board has only {labels(board)}"
        seen = await self._tap(gm, board, onward[0])
        if seen.private.startswith("Still unanswered"):
            seen = await self._tap(gm, seen.last, controls(seen.last)[0])
        assert (await self._look()).encounter != step.encounter, f"the fight is stuck: {seen.private}"

    async def _change_and_give_back(self):
        """Lifting a mark, or healing a score, gives back exactly the old numbers."""
        step, rng = await self._look(), self.rng
        up = [each for each in step.party.values() if not step.game.is_down(each)]
        if not up or not (gm := self._gm(step)) or not step.game.subjects:
            return
        hero = rng.choice(up)
        if any(mark.text.startswith("Omen") for mark in step.scene.marks_on(Ref(hero.id))):
            return
        who, before = {"who": hero.name}, _numbers_of(step, hero.id)
        scores = [name for name, each in step.game.score_tracks.items() if (t := each.of(hero)) and t.is_full]
        if scores and rng.random() < 0.5:
            hurt = {**who, "track": rng.choice(scores)}
            there, back = (
                ("damage", {**hurt, "amount": rng.choice("159")}),
                ("heal", {**hurt, "amount": "full"}),
            )
        else:
            mark = {**who, "what": rng.choice(["Omen +3", "Omen -1d4, AC +2", "Omen +1, damage +d6"])}
            there, back = ("mark", {**mark, "until": "cured"}), ("unmark", mark)
        if (await self._type(gm, *there)).public and _is_same_turn(step, await self._look()):
            assert _numbers_of(await self._look(), hero.id) != before
            await self._type(gm, *back)
            assert _numbers_of(await self._look(), hero.id) == before

    async def _copy_the_table(self):
        """Whatever the table has come to hold, its export brings it back in a new channel."""
        server, step = self.server, await self._look()
        if not step.maybe_table or not (gm := self._gm(step)):
            return
        self.trail.append("the table is exported, and imported elsewhere")
        there = server.guild.create_text_channel("copy")
        data = server.file((await server.type(gm, "/table export", self.here)).last)
        seen = await server.type(gm, "/character import", there, file=("table.json", data))
        for copy, original in zip(await server.held(there), await server.held(self.here), strict=True):
            assert copy == original, f"{seen.private}\n{copy}\n{original}"

    def _gm(self, step):
        return next((person for person in self.people if person.id in step.table.gms), None)

    async def _look(self):
        """Read once between interactions, since it costs as much as one."""
        server = self.server
        if self._read_at != (moment := (self.here.id, len(server.env.backend.interactions))):
            self._read_at, self._read = moment, await server.step(self.here)
        return self._read

    def _rows(self):
        with closing(sqlite3.connect(self._file)) as stored:
            return [stored.execute(f"SELECT * FROM {name}").fetchall() for name in _STORED]


def _numbers_of(step, character):
    fighter = fighters.one(step.scene, Ref(character))
    return fighter.holder.sheets, sorted(modifiers.borne_by(step.scene, fighter), key=str)


def _is_same_turn(before, after):
    return before.channel.turn == after.channel.turn


def _check_gms(kind, before, after):
    if not (before.maybe_table and after.maybe_table) or before.table.id != after.table.id:
        return
    if after.table.gms and not before.table.gms:
        is_asked_for = kind in ("become-gm", "/table gm", "undo", "/undo", "redo")
        is_typed = kind.startswith("/") or kind in ("form", "answer")
        assert is_asked_for or (is_typed and not before.table.has_had_gm), f"{kind} made a GM"
    assert after.table.gms or not after.table.is_gm_on_trial


def _check_whole(step):
    assert len({key(each.name) for each in step.party.values()}) == len(step.party)
    assert all(0 <= t.current <= t.max for each in step.party.values() for t in each.tracks.values())
    if step.encounter is None:
        return
    fight, seated = step.fight, step.encounter.characters
    assert len(seated) == len(set(seated))
    assert set(seated) <= step.party.keys()
    assert len(fight.seats) <= fight.game.max_seats
    more = [fight.game.more_cards(n + 1) for n in range(len(fight.game.deck), len(every_card(fight)))]
    assert sorted(every_card(fight)) == sorted([*fight.game.deck, *more]), "a card was lost or doubled"
