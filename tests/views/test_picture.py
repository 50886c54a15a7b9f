import random
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.rules.model.cards import JOKERS, PLAIN_DECK, Card
from bot.views.picture import Place, draw_table, felt, font, labels, sprites
from bot.views.picture.layout import SIZES, choose_seats, lay_out
from bot.views.picture.palette import PALETTE

DECK = PLAIN_DECK + JOKERS
MIRA = Place("Mira", Card(12, "♥"))
ONE = Image.new("L", (1, 1))
at_every_size = pytest.mark.parametrize("seats", [size.seats for size in SIZES])


def picture(place, seats=1):
    """One seat to look at, then enough others to choose the size of the cards."""
    return draw_table([place, *[Place("Ogre", None)] * (seats - 1)])


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


@pytest.mark.parametrize("seats", [3, 8, 15, 48])
def test_the_busiest_table_stays_under_100_kb(seats):
    chance = random.Random(seats)
    places = [
        Place(
            "".join(chance.choices("abcdefghijkЖЩЯéß&@ ", k=32)),
            chance.choice(DECK),
            tuple(chance.sample(DECK, 6)),
            chance.choice(["waiting", "waiting", "acting", "down"]),
            is_foe=chance.random() < 0.5,
        )
        for _ in range(seats)
    ]
    png = draw_table(places)
    assert len(png) < 100_000
    assert opened(png).width >= 400


@pytest.mark.parametrize("library", [zlib, felt._zlib], ids=["anywhere", "here"])
def test_the_png_is_sound_and_holds_every_pixel(monkeypatch, library):
    monkeypatch.setattr(felt, "_zlib", library)
    indices = Image.frombytes("L", (31, 7), bytes(range(31 * 7)))
    opened(felt.encode(indices)).verify()
    read = opened(felt.encode(indices))
    assert (read.size, read.tobytes(), bytes(read.getpalette())) == ((31, 7), indices.tobytes(), PALETTE)


def test_a_picture_over_the_limit_is_shrunk_until_it_fits(monkeypatch):
    monkeypatch.setattr("bot.views.picture.table.MAX_BYTES", 8_000)
    png = picture(MIRA)
    assert len(png) < 8_000
    assert opened(png).width < 640


def test_any_number_of_seats_fits_discords_frame():
    for seats in range(1, 16):
        layout = lay_out([0] * seats)
        assert layout.width == 640
        assert layout.height <= 480
        assert len(set(layout.spots)) == seats


def test_seats_keep_their_order_and_their_cards_do_not_overlap():
    tucked = [6, 6, 0, 3, 0, 0, 1]
    size, width, _, spots = lay_out(tucked)
    assert list(spots) == sorted(spots, key=lambda spot: spot[::-1])
    row_ends = {}
    for (x, y), count in zip(spots, tucked, strict=True):
        assert x - size.pile_width(count) / 2 > row_ends.get(y, 0)
        row_ends[y] = x + size.pile_width(count) / 2
    assert max(row_ends.values()) < width


@at_every_size
@pytest.mark.parametrize("card", [MIRA.card, None])
def test_every_state_looks_different_for_friend_and_foe(seats, card):
    out = ["down", "surprised", "late", "holding"]
    states = ["waiting", "acting", "picking", "acted", "down"] if card else out
    places = [Place("Mira", card, (), state, is_foe) for state in states for is_foe in (False, True)]
    assert len({picture(place, seats) for place in places}) == len(places)


@pytest.mark.parametrize("seats", [8, 15])
def test_every_card_has_its_own_face(seats):
    assert len({picture(replace(MIRA, card=card), seats) for card in DECK}) == len(DECK)


def test_face_down_cards_do_not_show_their_faces():
    one = Place("Mira", Card(1, "♠"), (JOKERS[0],), "acted")
    other = Place("Mira", Card(9, "♦"), (Card(4, "♣"),), "acted")
    assert picture(one) == picture(other)


@at_every_size
def test_each_tucked_card_shows_its_rank_and_suit(seats):
    hand = (Card(2, "♣"),) * 6
    hands = [
        (*hand[:position], card, *hand[position + 1 :])
        for position in (0, 3, 5)
        for card in (Card(3, "♣"), Card(2, "♠"), JOKERS[1])
    ]
    assert len({picture(replace(MIRA, tucked=tucked), seats) for tucked in [hand, *hands]}) == 10


@pytest.mark.parametrize("name", ["🐉🔥", "\u3164", "ܐܒܓ", "राम", "\u200b", " ", "", "Ꞵꞵ"])
def test_a_name_that_cannot_be_drawn_becomes_its_seat_number(name):
    assert draw_table([MIRA, MIRA, Place(name, None)]) == draw_table([MIRA, MIRA, Place("Seat 3", None)])


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("🐉 Smaug 🔥", "Smaug"),
        ("Ram (राम)", "Ram"),
        ("Mi\u200cra", "Mira"),
        ("𝓜𝓲𝓻𝓪", "Mira"),
        ("Zoe\u0308", "Zoë"),
        ("Борис\nΖεύς", "Борис Ζεύς"),
        ("Nguyễn", "Nguyễn"),
        ("???", "???"),
    ],
)
def test_a_name_keeps_what_can_be_drawn(name, drawn):
    assert font.drawable(name) == drawn


@at_every_size
def test_long_names_that_differ_only_in_their_number_stay_apart(seats):
    names = [f"{stem} {n}" for stem in ("Blacksmith of the Iron Hills", "W" * 29) for n in (2, 3, 12)]
    assert len({picture(replace(MIRA, name=name), seats) for name in names}) == len(names)


@pytest.mark.parametrize("size", SIZES)
def test_a_name_never_reaches_the_next_seat(size):
    for name in ("W" * 32, "WWWW " * 6, "Wwwwwwwwwwwwwwww Wwwwwwwwwww 999"):
        assert labels.label(name, size).width < size.seat_width


def test_every_cache_is_bounded():
    modules = (felt, font, labels, sprites)
    caches = [value for module in modules for value in vars(module).values() if hasattr(value, "cache_info")]
    assert caches
    assert all(cache.cache_info().maxsize is not None for cache in caches)


def test_old_names_are_forgotten():
    for table in range(20):
        draw_table([Place(f"Rat {table * 15 + seat}", None) for seat in range(15)])
    assert labels.label.cache_info().currsize < 20 * 15


def test_threads_draw_the_same_pictures_as_one_thread():
    tables = [[Place(f"Orc {seat}", DECK[seat]) for seat in range(seats)] for seats in (2, 7, 20, 48)]
    expected = [draw_table(places) for places in tables]
    for cache in (sprites.face_up, labels.label, font.glyph):
        cache.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw_table, tables)) == expected


@pytest.mark.parametrize("seats", [8, 15])
def test_a_numbered_card_shows_its_number_and_never_a_letter(seats, monkeypatch):
    printed = []
    monkeypatch.setattr("bot.views.picture.faces.rank_shape", lambda text: printed.append(text) or ONE)
    sprites.face_up.cache_clear()
    picture(Place("Mira", Card(11, ""), (Card(1, ""),)), seats)
    sprites.face_up.cache_clear()
    assert printed == ["1", "11"]


def test_numbered_cards_differ_from_each_other_and_from_playing_cards():
    cards = [*(Card(rank, "") for rank in (1, 6, 9, 10, 16, 60)), Card(6, "♠"), *JOKERS]
    assert len({picture(replace(MIRA, card=card), 10) for card in cards}) == len(cards)


@at_every_size
@pytest.mark.parametrize(("card", "state"), [(MIRA.card, "waiting"), (MIRA.card, "acted"), (None, "holding")])
def test_marks_show_on_any_seat_and_leave_its_name_and_the_top_of_its_card(seats, card, state):
    many = tuple(f"{'W' * 27} {number}" for number in range(10))
    one, ten = (opened(picture(Place("Mira", card, (), state, marks=m), seats)) for m in (("hex",), many))
    _, top, _, bottom = ImageChops.difference(one, ten).getbbox()
    size, _, _, ((_, y), *_) = lay_out([0] * seats)
    assert y + size.height * 0.47 <= top < bottom <= y + size.height


def test_a_small_card_under_marks_still_shows_its_rank_and_suit():
    size, _, _, ((x, y), *_) = lay_out([0] * 15)
    cards = [Card(9, "♠"), Card(9, "♣"), Card(8, "♠"), Card(9, ""), Card(8, "")]
    pictures = (opened(picture(Place("Mira", card, marks=("stunned",) * 9), 15)) for card in cards)
    assert len({table.crop((0, y, x + size.width, y + 44)).tobytes() for table in pictures}) == len(cards)


@pytest.mark.parametrize("size", SIZES)
def test_every_mark_is_shown_or_counted(size):
    chance = random.Random(1)
    for _ in range(40):
        given = chance.choices(["ko", "stunned", "Bless +1", "W" * 30, "🔥"], k=chance.randint(1, 12))
        rows = labels.arrange(tuple(given), size)
        assert len(rows) <= size.mark_rows
        assert sum(int(t.text.split()[0]) if t.is_count else 1 for row in rows for t in row) == len(given)
        assert all(sum(font.text_width(t.text, size.small_points) for t in r) < size.seat_width for r in rows)


def test_a_long_mark_keeps_its_start_and_its_bonus():
    [[tag]] = labels.arrange(("poisoned by the spider -2",), SIZES[1])
    assert tag.text.startswith("poisoned")
    assert tag.text.endswith("… -2")


def crowd(*states):
    return [Place("Rat", MIRA.card, (), state) for state in states]


@pytest.mark.parametrize(
    ("places", "shown"),
    [
        (crowd(*["acted"] * 14, "acting"), range(15)),
        (crowd(*["acted"] * 20, "acting", *["waiting"] * 27), range(20, 27)),
        (crowd(*["acted"] * 46, "acting", "waiting"), range(41, 48)),
        (crowd("acting", *["down"] * 20, *["waiting"] * 20, "acting"), [0, *range(21, 26), 41]),
        (crowd(*["acted"] * 20, "acting", "late", "holding"), [*range(15, 21), 22]),
        (crowd(*["acted"] * 9, *["waiting"] * 20), range(9, 16)),
    ],
)
def test_a_crowd_shows_whoever_is_on_turn_and_the_next_few(places, shown):
    assert list(choose_seats(places)[0]) == list(shown)


def test_a_crowd_says_how_many_more_there_are():
    assert picture(MIRA, 47) != picture(MIRA, 48)


def test_a_seat_in_a_crowd_keeps_its_own_number():
    acted = crowd(*["acted"] * 30)
    unnamed, named = (draw_table([*acted, Place(name, None, (), "acting")]) for name in ("🐉", "Seat 31"))
    assert unnamed == named


def test_no_name_is_under_about_11_pixels_on_a_phone():
    chance = random.Random(1)
    for seats in range(1, 61):
        places = [replace(MIRA, tucked=DECK[: chance.choice([0, 0, 0, 1, 2, 9])]) for _ in range(seats)]
        size, width, _, _ = choose_seats(places)[1]
        assert size.small_points * 400 / width > 10.7


def test_an_empty_table_is_refused():
    with pytest.raises(ValueError, match="at least one seat"):
        draw_table([])


def test_a_mark_that_is_cut_keeps_the_word_that_says_what_became_of_it():
    tags = [labels.arrange(("Magic Missile lost",), size)[0][0].text for size in SIZES]
    assert any("…" in each for each in tags)
    assert all(each.endswith(" lost") for each in tags)
