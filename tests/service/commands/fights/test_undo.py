import random
from contextlib import suppress

import pytest

from bot.rules.refusal import Refusal
from bot.service.commands import boogie_knights
from bot.service.commands.attacks import hit_points
from bot.service.commands.dcc import levels, luck, recovery
from bot.service.commands.fights import fights, seats, turns
from bot.service.commands.fights.undo import redo, undo
from bot.service.commands.foes import foes, prepared
from bot.service.commands.party import characters, imports, owners
from bot.service.commands.rolls import rolls
from bot.service.commands.table import exports, tables
from bot.service.service import Service
from tests.support import peek
from tests.support.fights import make_sheet
from tests.support.group import ANN, BOB, GM, THREAD, Group, said


def play_of(step):
    return step.party, step.encounter, step.encounters_ended


async def take_back(group):
    """Past anything that can't be undone."""
    if (outcome := await group.do(GM, undo)).question:
        return await group.answer(GM, outcome, "Undo that")
    return outcome


def random_command(step, rng):
    names = [character.name for character in step.party.values()] or ["Nobody"]
    seated = [step.fight.name(seat) for seat in step.encounter.seats] if step.encounter else []
    name, seat, new = rng.choice(names), rng.choice(seated or names), f"N{rng.randrange(1000)}"
    track = rng.choice(step.game.track_names)
    return rng.choice(
        [
            *[(turns.act, {}), (turns.pass_to, {"name": seat})] * 4,
            *[(fights.deal, {"intent": "redeal"})] * 2,
            (
                fights.deal,
                {"intent": rng.choice(["reinforce and deal", "new fight"]), "foes": "Orcs x2 (hp 4)"},
            ),
            (fights.end, {}),
            (foes.add, {"foes": "Ogre (hp 5)"}),
            (turns.make_move, {"name": seat, "move": "move"}),
            (turns.make_move, {"name": seat, "move": "extra-d20"}),
            (seats.join, {"character": name}),
            (seats.leave, {"name": seat}),
            (owners.away, {"player": rng.choice([ANN, BOB]), "cover": rng.choice([None, None, BOB, GM])}),
            (
                luck.burn,
                {"character": name, "points": rng.randint(1, 4), "permanent": rng.choice([None, True])},
            ),
            (luck.award, {"character": "party", "amount": rng.randint(-3, 3)}),
            (recovery.rest, {}),
            (boogie_knights.roll, {"character": name, "pool": "d6"}),
            (boogie_knights.heal, {"character": name, "track": "Cool"}),
            (hit_points.damage, {"name": seat, "amount": "d8", "track": track}),
            (hit_points.heal, {"name": seat, "amount": "full"}),
            (characters.add, {"sheet": make_sheet(name=new, player=ANN, luck=9, level=rng.randint(0, 20))}),
            (characters.edit, {"character": name, "sheet": make_sheet(name=new, agility=rng.randint(3, 18))}),
            (levels.level_up, {"character": "party"}),
            (characters.remove, {"character": name}),
            (imports.paste, {"text": f"Name,Luck\n{name},4\n{new},5", "on_clash": "update"}),
        ]
    )


@pytest.mark.parametrize(
    ("game", "rules"), [("boogie", {}), ("dcc", {"cards": "per player"}), ("both", {"auto_deal": True})]
)
@pytest.mark.slow
async def test_undo_restores_the_earlier_state_after_any_step(database, game, rules):
    rng, group = random.Random(game), Group(database, seed=game)
    await group.do(GM, tables.set_up, game=game)
    await group.do(GM, tables.set_rules, changes=rules)
    for number in range(4):
        await group.add((ANN, BOB)[number % 2], f"Hero{number}", class_name="thief", level=5, luck=12)

    stack, step = [], await group.step()
    for _ in range(75):
        function, arguments = random_command(step, rng)
        with suppress(Refusal):
            await group.do(GM, function, **arguments)
        if play_of(after := await group.step()) == play_of(step):
            continue
        undone = await group.do(GM, undo)
        assert play_of(await group.step()) == play_of(step), function
        await group.do(GM, redo, undo_step=undone.buttons[0].numbers[0])
        assert play_of(await group.step()) == play_of(after), function
        await group.do(GM, undo)
        stack.append(play_of(step))
        await group.do(GM, function, **arguments)
        if play_of(step := await group.step()) != play_of(after):
            assert function in (
                luck.burn,
                hit_points.damage,
                characters.add,
                imports.paste,
            )  # new dice or ids
        assert all(
            peek.luck(c) is None or 0 <= peek.luck(c) <= peek.base_luck(c) <= 24 for c in step.party.values()
        )

    assert len(stack) > 25
    for earlier in reversed(stack[-20:]):
        await take_back(group)
        assert play_of(await group.step()) == earlier


async def test_dealing_again_after_undo_gives_the_same_cards_and_luck_dice(group):
    group.service = Service(group.database)  # the real seed, from the operating system
    await group.do(ANN, characters.edit, character="Mira", sheet=make_sheet(level=20, luck=1))
    first_rounds = []
    for _ in range(2):
        for _round in range(3):
            dealt = await group.deal(foes="A, B, C, D" if _round == 0 else None, intent="redeal")
            await group.do(GM, undo)
            again = await group.deal(foes="A, B, C, D" if _round == 0 else None, intent="redeal")
            assert (again.board.fight.encounter, again.board.fight.party) == (
                dealt.board.fight.encounter,
                dealt.board.fight.party,
            )
            first_rounds += [[seat.card for seat in dealt.board.fight.seats]] if _round == 0 else []
        await group.do(GM, fights.end)
    assert first_rounds[0] != first_rounds[1]


async def test_a_player_undoes_only_their_own_step_and_only_without_chance(group):
    await group.deal("9♣ 8♣")
    await group.do(ANN, turns.act)
    with pytest.raises(Refusal, match="someone else's"):
        await group.do(BOB, undo)
    assert said(await group.do(ANN, undo)) == "Undone: “Mira acted.”\nThe turn is with Mira again."

    await group.do(ANN, luck.burn, points=1)
    with pytest.raises(Refusal, match="rolled a die"):
        await group.do(ANN, undo)
    assert "Mira: Luck 11/12 → 12." in said(await group.do(GM, undo))

    await group.add(BOB, "Tom")
    await group.do(BOB, seats.join)
    with pytest.raises(Refusal, match="drew a card"):
        await group.do(BOB, undo)


async def test_rolls_looks_and_undos_stay_off_the_stack(group):
    await group.deal("9♣ 8♣")
    await group.do(BOB, luck.burn, points=1)
    await group.do(ANN, rolls.roll, pool="d20")
    await group.do(ANN, luck.check)
    await group.do(GM, fights.show_board)
    assert said(await take_back(group)).startswith("Undone: “Pip burned")
    assert said(await group.do(GM, undo)).startswith("Undone: “Round 1 is dealt.")
    step = await group.step()
    assert (step.encounter, step.table.gms) == (None, ())


async def test_undo_is_refused_once_another_channel_has_changed_the_character(group):
    await group.do(BOB, luck.burn, points=1)
    await group.do(BOB, luck.burn, THREAD, points=2)
    with pytest.raises(Refusal, match="Pip has since been changed in another channel"):
        await group.do(BOB, undo)
    await group.do(BOB, undo, THREAD)
    await group.do(BOB, undo)
    assert peek.luck(await group.character("Pip")) == 10


async def test_a_character_seated_elsewhere_is_neither_removed_nor_unmade(group):
    await group.deal("9♣ 8♣", THREAD)
    for function, arguments in ((undo, {}), (characters.remove, {"character": "Pip"})):
        with pytest.raises(Refusal, match="Pip is seated in another channel") as refused:
            await group.do(BOB, function, **arguments)
        assert refused.value.channel == THREAD


async def test_a_removal_is_not_undone_once_the_name_is_taken_again(group):
    await group.do(BOB, characters.remove, character="Pip")
    await group.add(ANN, "PIP", THREAD)
    assert (await group.character("PIP")).id == 3
    with pytest.raises(Refusal, match="taken again"):
        await group.do(BOB, undo)


async def test_an_ended_fight_does_not_come_back_without_its_characters(group):
    await group.deal("9♣ 8♣")
    await group.do(GM, fights.end)
    await group.do(BOB, characters.remove, THREAD, character="Pip")
    with pytest.raises(Refusal, match="removed in another channel"):
        await group.do(GM, undo)


async def test_undoing_a_rest_brings_back_the_channels_rolls_and_redo_voids_them_again(group):
    await group.deal("9♣ 8♣")
    closed = (await group.do(ANN, rolls.roll, pool="d4")).rolled.id
    await group.do(GM, fights.end)
    await group.do(ANN, luck.burn, points=1)
    still_open = (await group.do(ANN, rolls.roll, pool="d20")).rolled.id

    async def kept():
        return await group.service.look(
            group.call(GM), lambda step: [step.lone_roll(id_) for id_ in (closed, still_open)]
        )

    before = await kept()
    await group.do(GM, recovery.rest)
    undone = await group.do(GM, undo)
    assert await kept() == before
    assert [each.is_closed for each in before] == [True, False]
    assert ([each.label for each in undone.buttons], undone.built_on) == (["Redo"], frozenset())
    await group.do(GM, redo, undo_step=undone.receipt.step)
    assert await kept() == [None, None]


async def crypt(group):
    found = await group.service.look(group.call(GM), lambda step: prepared.roster_of(step, "Crypt"))
    return [each.name for each in found.sheets]


@pytest.mark.parametrize("changes_a_character", [True, False])
async def test_undoing_an_import_takes_back_its_prepared_foes(group, changes_a_character):
    await group.appoint_gm()
    await group.do(GM, prepared.prepare, name="Crypt", text="Ghoul")
    (file,) = (await group.do(GM, exports.export)).page.files
    await group.do(GM, prepared.prepare, name="Crypt", text="Lich")
    if changes_a_character:
        await group.do(ANN, luck.burn, points=1)
    await group.do(GM, imports.paste, text=file.data.decode(), on_clash="update")
    undone = await group.do(GM, undo)
    assert await crypt(group) == ["Lich"]
    await group.do(GM, redo, undo_step=undone.receipt.step)
    assert await crypt(group) == ["Ghoul"]


async def test_a_quiet_undo_never_drops_a_later_change_to_the_same_foes(group):
    await group.appoint_gm()
    await group.do(GM, prepared.prepare, name="Crypt", text="Ghoul")
    await group.do(GM, prepared.prepare, THREAD, name="crypt", text="Lich")
    with pytest.raises(Refusal, match="Crypt has since been changed"):
        await group.do(GM, undo)
    await group.do(GM, undo, THREAD)
    assert await crypt(group) == ["Ghoul"]
    assert "Undone, unseen" in (await group.do(GM, undo)).private_lines[0]
