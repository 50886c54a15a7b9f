"""What every listed game must do. Whatever is done, in whatever order, the table stays whole."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.games import GAMES, PARTS
from bot.games.dcc import luck
from bot.games.savage_worlds.sheet import EDGES
from bot.games.ten_cards.fields import ABILITIES, TALENTS
from bot.rules.model import house_rules
from bot.rules.model.cards import Deck
from bot.rules.model.holders import Track
from bot.rules.play import dealing, seating, turns
from bot.rules.refusal import Refusal
from bot.service.chance import SeededChance
from bot.storage.documents import ENCOUNTER
from tests.support import peek
from tests.support.fights import arrive, every_card, hero, lobby, make_foe, with_character
from tests.support.server import labels, running, text_of
from tests.support.whims import house_rules_for


def entrant(rng):
    name = f"N{rng.randrange(10**6)}"
    traits = {
        knacks.key: rng.choice(knacks.known) for knacks in (EDGES, ABILITIES, TALENTS) if rng.random() < 0.5
    }
    if rng.random() < 0.3:
        return make_foe(name, rng.randint(1, 3), rng.randint(1, 24), traits=traits)
    kind = rng.choice(["thief", "halfling", "warrior"])
    score = rng.choice([None, rng.randint(0, 24)])
    return hero(
        name, rng.randint(1, 30), class_name=kind, level=rng.randint(0, 20), luck=score, hp=6, traits=traits
    )


def with_random_rules(fight, rng):
    typed = house_rules_for(fight.game, rng).items()
    changes = {name.replace("-", "_"): value == "on" if name == "jokers" else value for name, value in typed}
    fight = replace(fight, table=replace(fight.table, rules=house_rules.changed(fight.table.rules, changes)))
    return fight.changed(deck=Deck(fight.game.deck)) if fight.encounter.is_lobby else fight


def random_step(fight, rng, chance):
    seat = rng.choice(fight.seats) if fight.seats else None
    who = rng.choice(list(fight.party.values())) if fight.party else None
    steps = [lambda: arrive(fight, entrant(rng))]
    if fight.game.build:
        steps.append(lambda: with_random_rules(fight, rng))
    if not fight.encounter.is_in_play or rng.random() < 0.01:
        steps += [
            lambda: dealing.deal_round(fight, chance, [s.id for s in fight.seats if rng.random() < 0.1])
        ] * 9
    if seat:
        steps += [
            lambda: turns.end_turn(fight),
            lambda: turns.pass_to(fight, rng.choice([seat, *fight.waiting()])),
        ] * 9
        steps += [
            *(
                lambda move=move: turns.make_move(
                    fight, rng.choice([seat, *fight.holders_of(move)]), move, chance
                )
                for move in fight.game.moves.values()
            ),
            lambda: seating.remove_seat(fight, fight.acting or seat) if rng.random() < 0.3 else fight,
        ]
    if who:
        steps += [
            lambda: seating.unseat_characters(fight, [who.id]),
            lambda: seating.seat_characters(fight, [who]),
            lambda: with_character(
                fight,
                who.with_track(rng.choice(fight.game.track_names or ["HP"]), Track(rng.choice([0, 6]), 6)),
            ),
            lambda: with_character(fight, luck.award(who, rng.randint(-24, 24))),
            lambda: with_character(fight, luck.regenerate(who, 1)),
            lambda: with_character(
                fight, luck.burn(who, rng.randint(0, 9), rng.choice([None, True, False]), int).character
            ),
        ]
    return replace(dealing.settle(rng.choice(steps)(), chance), events=())


@pytest.mark.parametrize("size", [1, 2, 7, 30, 48])
@pytest.mark.parametrize("cards", ["per character", "per player"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_random_play_keeps_every_rule(game, cards, size):
    rng, chance = random.Random(f"{game} {cards} {size}"), SeededChance(f"{size}", 0)
    fight = lobby(
        game,
        *(entrant(rng) for _ in range(min(size, GAMES[game].max_seats))),
        cards=cards,
        funnel_luck=size % 2 == 0,
    )
    fight = with_random_rules(fight, rng)
    rounds_finished = 0
    for _ in range(400):
        before = fight
        with suppress(Refusal):
            fight = random_step(fight, rng, chance)
        encounter = fight.encounter

        cards = every_card(fight)
        more = [fight.game.more_cards(n + 1) for n in range(len(fight.game.deck), len(cards))]
        assert cards == sorted([*fight.game.deck, *more])
        assert len(fight.seats) <= fight.game.max_seats
        assert all(
            peek.luck(c) is None or 0 <= peek.luck(c) <= peek.base_luck(c) <= 24 for c in fight.party.values()
        )
        assert ENCOUNTER.load(ENCOUNTER.dump(encounter)) == encounter

        # Each seat acts once: no card turns back up, only a face-up one acts, and none is left at the end.
        if encounter.round == before.encounter.round:
            acted = {seat.id for seat in before.seats if seat.has_acted}
            assert all(seat.has_acted for seat in fight.seats if seat.id in acted)
            turned = [seat.id for seat in fight.seats if seat.has_acted and seat.id not in acted]
            assert turned in ([], [before.encounter.acting]) or (fight.game.moves and len(turned) == 1)
        if fight.acting:
            assert fight.is_waiting(fight.acting)
        elif encounter.is_in_play:
            assert fight.game.hands_off
            assert len(fight.waiting() or fight.could_open()) > 1
        if encounter.is_round_over and not before.encounter.is_round_over:
            assert fight.waiting() == []
            rounds_finished += 1
    assert rounds_finished


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_newcomer_joins_plays_two_rounds_by_buttons_and_sees_no_other_games_words(game, reused_url):
    async with running(reused_url) as server:
        asked = await server.type(server.gm, "/deal")
        await server.press(server.gm, game.title, asked.last)
        await server.fill(server.ann, await server.press(server.ann, "Join"))
        for name, typed in game.sample_party.items():
            await server.type(server.bob, "/character add", name=name, **typed)
        await server.type(server.gm, f"/deal foes:{game.sample_foes}")
        await server.restart()
        while "Round 2 is over" not in text_of(server.board()):
            offered = labels(server.board())
            await server.press(
                server.gm, next(b for b in offered if b in ("End turn", "Next round") or b[0] == "→")
            )
        await server.press(server.gm, "Undo")
        for line in (
            "/character show character:ann",
            "/character list",
            "/foe list",
            "/table rules",
            "/history",
        ):
            assert (await server.type(server.gm, line)).private
        for topic in labels((await server.type(server.ann, "/help")).last):
            await server.press(server.ann, topic, (await server.type(server.ann, "/help")).last)
        assert "over after 2 rounds" in (await server.type(server.gm, "/end")).public

        shown = "\n".join(f"{text_of(message)} {labels(message)}" for message in server.messages()).casefold()
        foreign = [part for part in PARTS if part not in game.parts]
        words = {word for part in foreign for word in (part.name, *part.points, *part.tracks) if word} - {
            "HP"
        }
        assert [word for word in words if word.casefold() in shown] == []
