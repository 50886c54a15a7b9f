import pytest

from bot.rules import dice
from bot.rules.dice import Term
from bot.rules.dice.terms import pool_text
from bot.rules.refusal import Refusal

NAMED = {
    "Agility": (Term(2, sign=-1, label="Agility"),),
    "Cool": (Term(1, 12, label="Cool"), Term(1, 4)),
    "Rodeo Clown": (Term(1, 4, label="Rodeo Clown"),),
    "Disguise": (Term(1, 6, label="Disguise"),),
    "9 Lives": (Term(1, 8, label="9 Lives"),),
    "Skill: Rope": (Term(1, 6, label="Skill: Rope"),),
    "Guns (Big)": (Term(1, 10, label="Guns (Big)"),),
}


def read(text):
    return dice.read_request(text, NAMED)


@pytest.mark.parametrize(
    ("plain", "spellings"),
    [
        (
            "5d8kh3",
            ["5d8k3", "5d8 k3", "5d8d2", "5d8 d2", "5D8DL2", "5d8pl2", "5d8 drop lowest 2", "{5d8}k3"],
        ),
        ("3d12kl2", ["3d12dh1", "3d12ph1", "3d12dh", "3d12 keep lowest 2", "3d12 drop the highest"]),
        ("5d8dl1dh1", ["5d8km3", "5d8dh1dl1"]),
        (
            "2d20kh1 + 7",
            ["d20+7 adv", "d20adv+7", "+d20+7", "adv d20+7", "d20 + 7 with advantage", "2d20adv+7"],
        ),
        ("2d20kl1 − 1", ["d20-1 dis", "d20 disadvantage -1", "-d20-1", "−d20 − 1", "d20-1 (dis)"]),
        ("1d4 + 2d20kh1", ["d4+d20 adv"]),
        ("(2d8kh1 + 1) × 2", ["(d8+1)*2 adv"]),
        ("3d8!", ["3d8e8", "3d8e", "3d8 ie", "3d8!8", "3d8!=8"]),
        ("3d8!>=7", ["3d8!>7", "3d8e>6", "3d8 ie7"]),
        ("3d8!o>=7", ["3d8 e7"]),
        ("3d8rr<=2", ["3d8r<2", "3d8rr<3", "3d8 ir2"]),
        ("3d8rr2", ["3d8r2"]),
        ("3d8ro<=2", ["3d8ro<3", "3d8 r2"]),
        ("4d8rr1kh3", ["4d8k3r1", "4d8r d1"]),
        ("7d8>=5", ["7d8>5", "7d8 >= 5", "7d8≥5", "7d8 t5", "7d8s5", "{7d8}>5"]),
        ("7d8>=5f<=1", ["7d8>5f1", "7d8 t5 f1", "7d8s5f1"]),
        ("7d8!8>=5", ["7d8>=5!"]),
        ("3d8 × 10", ["3d8*10", "3d8x10", "3d8 x 10", "(1+2)d(4*2)*10"]),
        ("3d8 ÷ 2", ["3d8/2", "3d8//2", "/roll 3d8 / 2"]),
        ("(1d8 + 1)", ["[[d8+1]]", "floor(d8+1)", "( d8 + 1 )"]),
        ("(1d8, 1d6 + 1)kh1", ["{d8,d6+1}k1", "(d8, d6+1)dl1"]),
        ("1d10 + 2", ["d8+1d+2", "d8+2+1d", "d14-2d+2"]),
        ("1d8!", ["d7!+1d"]),
        ("1d20 + 2d8", ["1W20+2w8", "T20 + 2T8", "k20+2k8"]),
        ("4d6kh3", ["4k6k3", "4W6 k3"]),
        ("− 1d20", ["-1d20"]),
        ("− 1d4 + 10", ["-d4+10"]),
        ("2d6 + 1d8", ["2 d6 + 1 d8", "2d6 + 1 d 8"]),
    ],
)
def test_other_bots_spellings_come_to_one_roll(plain, spellings):
    for text in (plain, *spellings):
        request = read(text)
        assert (pool_text(request.pool), request.comment, request.times) == (plain, "", 1), text
        assert dice.read_pool(text) == request.pool
        assert not dice.has_names(text, NAMED)


@pytest.mark.parametrize(
    ("text", "pool", "comment"),
    [
        ("d20+2 Bite", "1d20 + 2", "Bite"),
        ("d20 red dragon", "1d20", "red dragon"),
        ("d20 keen edge", "1d20", "keen edge"),
        ("d20 disarm", "1d20", "disarm"),
        ("d20 2nd attack", "1d20", "2nd attack"),
        ("d20 DC15", "1d20", "DC15"),
        ("d20 no advantage", "1d20", "no advantage"),
        ("d20 ! Will + 2, adv", "1d20", "Will + 2, adv"),
        ("d6! Fire", "1d6!", "Fire"),
        ("d8 # cool", "1d8", "cool"),
        ("d20 \\ +1 sword", "1d20", "+1 sword"),
        ("d20+1 (Will save)", "1d20 + 1", "Will save"),
        ("d20+1 Sneak adv", "2d20kh1 + 1", "Sneak"),
        ("(Turn Unholy) d20", "1d20", "Turn Unholy"),
        ("[Spell] d24", "1d24", "Spell"),
        ("Attack 2: d14 at the orc", "1d14", "Attack 2: at the orc"),
        ("Axe damage 2d6", "2d6", "Axe damage"),
        ("d8[Axe] + 2 [Str]", "Axe 1d8 + Str 2", ""),
        ("d8 slashing + d6 fire", "slashing 1d8 + 1d6", "fire"),
        ("d20 attack +2", "attack 1d20 + 2", ""),
    ],
)
def test_words_are_kept_as_typed_and_need_no_character(text, pool, comment):
    request = read(text)
    assert (pool_text(request.pool), request.comment) == (pool, comment)
    assert not dice.has_names(text)


@pytest.mark.parametrize(
    ("text", "pool", "comment"),
    [
        ("d8 + rodeo clown Over the fence", "1d8 + Rodeo Clown 1d4", "Over the fence"),
        ("d20+agi # Dodge", "1d20 − Agility 2", "Dodge"),
        ("d20+agi adv", "2d20kh1 − Agility 2", ""),
        ("cool*2", "(Cool 1d12 + 1d4) × 2", ""),
        ("(d8+clown)/2", "(1d8 + Rodeo Clown 1d4) ÷ 2", ""),
        ("dis + d8", "Disguise 1d6 + 1d8", ""),
        ("d 8 - skill: rope", "1d8 − Skill: Rope 1d6", ""),
        ("9 lives", "9 Lives 1d8", ""),
        ("guns (big) + 1", "Guns (Big) 1d10 + 1", ""),
    ],
)
def test_names_mix_with_the_notation_and_may_look_like_it(text, pool, comment):
    request = read(text)
    assert (pool_text(request.pool), request.comment) == (pool, comment)
    assert dice.has_names(text)


def test_a_name_that_passes_for_a_comment_needs_a_character_only_if_it_changes_the_roll():
    assert dice.has_names("d8 cool", NAMED)
    assert dice.has_names("d8 + 9 lives", NAMED)
    assert not dice.has_names("d20 agility check", NAMED)


def test_a_name_that_is_spelt_like_a_foreign_die_stays_a_name():
    pool = dice.read_request("k8 + k9", {"K9": (Term(1, 4, label="K9"),)}).pool
    assert pool_text(pool) == "1d8 + K9 1d4"


def test_a_slip_in_a_long_name_is_not_a_short_name_and_a_comment():
    with pytest.raises(Refusal, match="Did you mean Rodeo Clown"):
        dice.read_request("d8 + rodeo clwn", NAMED | {"Rodeo": (Term(1, 6),)})


@pytest.mark.parametrize(
    "text", ["4x2d8", "4 2d8", "4 x 2d8", "4#2d8", "(Hit) 4 2d8", "4 (Hit) 2d8", "!rr 4 2d8"]
)
def test_a_roll_can_be_repeated(text):
    assert (read(text).times, read(text).pool) == (4, (Term(2, 8),))


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("+d20", "Advantage: the higher of two d20s counts."),
        ("d12 dis", "Disadvantage: the lower of two d12s counts."),
        ("+d6", "One d6 is added. To roll two and keep one, write d6 adv."),
        ("d20-2d", "d20 goes 2 steps down the dice chain to d14."),
        ("d24+2d", "d24 goes 2 steps up the dice chain to d30, where it ends."),
        ("5d6>4", "“>4” counts a success for each 4 or more."),
        ("2d6ro<3", "“ro<3” rerolls 2 or less once."),
        ("2d6 e5", "“e5” explodes once on 5 or more."),
        ("4 d6", "Taken as 4d6. For separate rolls, write 4xd6."),
        ("d20 agility", "A comment adds nothing. To add Agility, put + before it."),
        ("d8 rodeo clwn over the fence", "A comment adds nothing. To add Rodeo Clown, put + before it."),
        ("d20+3 longsword +1", "“+1” was taken as a comment, so it changed nothing."),
        ("2d6 exploding + 1", "“exploding” was taken as a comment, so it changed nothing."),
    ],
)
def test_whatever_was_assumed_is_said(text, remark):
    assert read(text).remarks == (remark,)


def test_a_plain_roll_needs_no_remark():
    assert read("4d6kh3 + d8! + 2 bite").remarks == ()


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        (r"Write 2d8 or 2\+d8", ["d20+2 d8", "cool + 2 d8"]),
        ("looks like dice", ["d20 to hit, then 2d6", "d20 sword (1W8)", "d20 sword 2Q8"]),
        ("no ability or quality", ["cool + cool cat", "d8 + disguise artist"]),
        ("two rolls", ["d20 d8", "8d6 d4", "d20+2 1d8", "d20, d8", "d20; d8"]),
        (
            "no ability or quality",
            ["cool + rodeo clwn", "d8 + rodeo clwn", "d8 jump + rodeo clwn", "(d8+clwn)*2"],
        ),
        (r"has no \+ before it", ["d8 cool", "cool d8", "d8 rodeo clwn", "cool clown", "d8 cool + d6"]),
        (
            "can't read",
            ["s8", "e6", "3s8", "d8 s8", "4dFkh2", "d20cs>19", "d20 b1", "2d6 !", "d6%2", "3 of 2d6", "6x4"],
        ),
        ("another bot's word", ["p 4d6", "shoot s8 damage 2d6"]),
        ("use vs", ["d20+5>=15", "2d6>=7", "d20+d4>=3", "(3d6)>5"]),
        ("Close each bracket", ["(d6+2", "(d6+2}"]),
        ("never stop", ["d1!", "d6!>=1", "d6rr<7", "d2rr1!"]),
        ("divide by 0", ["d6/0", "d6/(d2-1)", "d6/0.0"]),
        ("can't drop", ["4d6d4", "d20d8", "4d6dl0", "4d6dl2dh2"]),
        ("drops too many", ["4d6dl2k3", "5d6km1km1"]),
        ("both advantage and dis", ["+d20 dis"]),
        ("could mean two things", ["3d6 adv"]),
        ("not on the dice chain", ["d100+1d"]),
        ("after its die", ["3+1d", "d4+(d20+1)+1d"]),
        ("1 to 20 times", ["21x3d6", "0xd6"]),
        ("at most 400", ["5x81d6"]),
        ("at most 100", ["(60d6)*(41d6)"]),
        ("5 deep", ["(" * 6 + "d6" + ")" * 6, "(" * 200]),
        ("could come to over", ["d6*1000000*1000", "(1000000*1000000)*0"]),
    ],
)
def test_what_is_unclear_or_too_big_is_refused_with_the_cause(cause, texts):
    for text in texts:
        with pytest.raises(Refusal, match=cause):
            read(text)


@pytest.mark.parametrize("text", ["3x2d6", "2d6 fire", "2d6 # fire", "fire 2d6", "d8 fire + d6", "2 goblins"])
def test_one_amount_takes_no_repeats_or_loose_words(text):
    with pytest.raises(Refusal, match="Leave out"):
        dice.read_pool(text)


def test_the_dice_chain_stops_at_either_end():
    assert [dice.stepped(3, steps) for steps in range(-1, 14)] == [
        3,
        3,
        4,
        5,
        6,
        7,
        8,
        10,
        12,
        14,
        16,
        20,
        24,
        30,
        30,
    ]
    assert (dice.stepped(20, -3), dice.stepped(100, 0)) == (12, 100)


@pytest.mark.parametrize(
    ("pool", "bigger"), [("(d8+d6)*2", "(2d8+d6)*2"), ("3d6>=5", "4d6>=5"), ("3d6!d1", "3d6!d1+d6!")]
)
def test_a_hero_points_die_follows_the_rules_of_the_biggest(pool, bigger):
    assert dice.with_extra_dice(dice.read_pool(pool), 1) == dice.read_pool(bigger)
