"""A way to reach each command and button. The kill and race tests strike at a scene's last line.

A line is a command, `tap` and a button's action, or `fill` and a form's fields. The GM does it, unless it
begins with `ann`. `...` does it until the dice offer a button: the one named, or that the next line taps.
`then` joins deeds that are repeated together. `wait` lets a reminder fall due.
Every scene is dealt from one seed, so its cards are always the same.
"""

from typing import NamedTuple


class Scene(NamedTuple):
    game: str
    lines: tuple[str, ...]
    may_repeat: bool = False  # done twice, it rightly applies twice


def _in(game, *opening):
    return lambda *lines, may_repeat=False: Scene(game, (*opening, *lines), may_repeat)


def _party(mira="", pip=""):
    return f"ann /character add name:Mira {mira}".strip(), f"/character add name:Pip {pip}".strip()


_DCC_PARTY = _party("level:1 luck:12 hp:90 attacks:Axe +1 (1d4)", "level:0 luck:12 hp:1")
_at_table = _in("dcc", *_DCC_PARTY)
_dcc = _in("dcc", *_DCC_PARTY, "/deal foes:Orcs x2 (ac 1, hp 90), Ghost")
_CLERIC = (
    "ann /character add name:Mira class:cleric level:1 luck:12 hp:90 ac:1 attacks:Axe +1 (1d4) "
    "sheet:Fort +0, Ref +0, Spell check +15, Crit d8/III; Spells: Command 1"
)
_DRAKE = (
    "Drake: Init +1; Atk bite +6 (1 plus poison) or fiery breath (1d4); AC 1; hp 9000; Act 1d20; "
    "SP breath (DC 14 Ref save for half), poison (DC 12 Fort save or 1d4 damage); SV Will +1."
)
_drake_up = _in("dcc", _CLERIC, f"/deal foes:{_DRAKE}", "tap answer")
_evening = _in("dcc", _CLERIC, f"/deal foes:{_DRAKE}", "tap answer", "/act")
_boogie = _in("boogie", *_party(), "/deal foes:Goon (d4)")
_savage = _in(
    "savage-worlds",
    *_party("edges:Level Headed toughness:1 parry:2", "edges:Tactician attacks:Axe d12 (d4)"),
    "/deal foes:Thug (parry 2, toughness 50, Club d6 (d4))",
)
_dragonbane = _in(
    "dragonbane", *_party("edges:Lightning Fast", "edges:Veteran"), "/deal foes:Goblin (hp 9, armor 1)"
)
_year_zero = _in("year-zero", *_party(), "/deal foes:Raider")

_AT_GHOST = "/attack who:Mira target:Ghost..."
_BITE = "/attack who:Drake target:Mira..."
_BREATH = "/save who:Mira kind:reflex dc:15 damage:1..."
_SPELL = "/cast spell:Command character:Mira..."
_PANEL = "/foe list"
_CELLAR = "/foe prepare name:Cellar foes:Rats x3"
_WOUND = "/damage who:Mira amount:9"
_DYING = "/damage who:Mira amount:90"
_FUNNEL = [f"{who}/character add name:{n}{len(who)} level:0" for who in ("ann ", "") for n in "XYZ"]

SCENES = {
    "/count": _dcc("/count what:XP who:party by:5", may_repeat=True),
    "/attack": _dcc("/attack who:Mira target:Orcs 1", may_repeat=True),
    "/mark": _dcc("/mark who:Mira what:burning rounds:2 damage:1", may_repeat=True),
    "/unmark": _dcc("/mark who:Mira what:prone", "/unmark who:Mira"),
    "/foe edit": _dcc("/foe edit who:Orcs name:Trolls"),
    "/foe prepare": _at_table("/foe prepare name:Cellar foes:Rats x3", may_repeat=True),
    "/foe forget": _at_table("/foe prepare name:Cellar foes:Rats x3", "/foe forget name:Cellar"),
    "/foe add": _dcc("/foe prepare name:Cellar foes:Rats x3", "/foe add foes:Cellar", may_repeat=True),
    "/foe add, previewed": _dcc(f"/foe add foes:{_DRAKE}", "tap answer"),
    "/foe morale": _dcc("/foe morale who:Orcs", may_repeat=True),
    "/benny award": _savage("/benny award amount:1 character:Mira", may_repeat=True),
    "/benny spend": _savage("/benny spend character:Mira", may_repeat=True),
    "/table refresh": _savage("/benny award amount:5 character:Mira", "/table refresh", may_repeat=True),
    "/hold": _savage("/hold", may_repeat=True),
    "/swap": _year_zero("/swap who:Mira with:Pip", may_repeat=True),
    "/away cover": _dcc("/away player:ann cover:gm"),
    "/benny spend for:card": _savage("/benny spend for:card character:Mira", may_repeat=True),
    "/benny spend for:reroll": _savage(
        "/attack who:Pip target:Thug vs:50... benny-attack",
        "/benny spend for:reroll character:Pip",
        may_repeat=True,
    ),
    "/benny spend for:soak": _savage(_WOUND, "/benny spend for:soak character:Mira", "tap answer"),
    "/benny spend for:unshake": _savage(
        "/mark who:Mira what:Shaken", "/benny spend for:unshake character:Mira"
    ),
    "/character add, armed": _dcc("/character add name:Tom ac:12 attacks:Axe +1 (1d4)"),
    "/character add, with Edges": _savage(
        "/character add name:Tom edges:Quick parry:5 toughness:6 bennies:2"
    ),
    "/character edit, armed": _dcc("/character edit character:Mira ac:15 attacks:Bow +2 (1d6)"),
    "/character edit, with Edges": _savage(
        "/character edit character:Mira edges:Quick parry:5 toughness:6 bennies:1"
    ),
    "/character add sheet": _dcc("/character add name:Tom sheet:Strength 15"),
    "/character edit sheet": _dcc("/character edit character:Mira sheet:Strength 15"),
    "/mark until": _dcc("/mark who:Mira what:cursed until:cured", may_repeat=True),
    "/luck award fleeting": _dcc(
        "/table rules fleeting-luck:on", "/luck award amount:1 character:Mira fleeting:True", may_repeat=True
    ),
    "/luck check party": _dcc("/luck check party:True", may_repeat=True),
    "/rest bed-rest": _dcc(_WOUND, "/end", "/rest bed-rest:True", may_repeat=True),
    "/table rules": _dcc(
        "/table rules nudge:1d auto-skip:on bleeding-out:off fleeting-luck:on player-damage:off",
        may_repeat=True,
    ),
    "/table rules order": _in("any", *_party(), "/deal foes:Thug")(
        "/table rules order:countdown opener:last-pick ace:low first:lowest suits:CDHS jokers:on "
        "redeal:fight points:Grit 3 points-refill:fight",
        may_repeat=True,
    ),
    "/table rules cards-only": _at_table("/table rules cards-only:on", may_repeat=True),
    "/damage ignore-armor": _dragonbane("/damage who:Goblin amount:2 ignore-armor:True", may_repeat=True),
    "/save": _evening("/save who:Mira, Drake kind:reflex dc:15 damage:2d6", may_repeat=True),
    "/cast": _evening("/cast spell:Command character:Mira", may_repeat=True),
    "cast": _evening("tap cast", "fill"),
    "save": _evening(_PANEL, "tap save", "fill dc:15 damage:2d6"),
    "save-attack": _drake_up("tap save-attack", "fill"),
    "save-effect": _drake_up(_BITE, "tap save-effect", "fill"),
    "no-save": _drake_up(_BITE, "tap no-save"),
    "apply-save": _evening(_BREATH, "tap owed"),
    "burn, on a save": _evening(_BREATH, "ann tap burn", "ann fill"),
    "save-spell": _evening(_SPELL, "tap save-spell", "fill"),
    "spell-damage": _evening(_SPELL, "tap spell-damage", "fill amount:3"),
    "spell-heal": _evening(
        _WOUND, "/cast spell:Lay on hands character:Mira...", "tap spell-heal", "fill amount:3"
    ),
    "crit": _evening("/attack who:Mira target:Drake...", "tap crit", "fill amount:3"),
    "become-gm": _dcc("/forget-me", "tap answer", "ann tap become-gm"),
    "cards-only": _at_table("/foe add foes:Orc", "tap cards-only"),
    "spend-point": _in("any", "/table rules points:Grit 3", *_party())("/deal", "ann tap spend-point"),
    "house-rules": _in("any")("/foe add foes:Thug", "tap house-rules", "fill suits:CDHS"),
    "no-hero-points": _in("boogie")("/foe add foes:Goon", "tap cards-only", "tap no-hero-points"),
    "skip": _dcc("/table rules nudge:1d", "wait", "wait", "tap skip"),
    "attack": _in("dcc", _DCC_PARTY[0], "/deal foes:Orc (atk bite +1 (1d4))")("tap attack", "fill"),
    "strike": _in("dcc", _DCC_PARTY[0], "/deal foes:Orc (hp 90, ac 1, atk bite +1 (1d4))")("tap strike"),
    "chore": _at_table("/character level-up character:Mira hp:99", "ann tap chore", "ann fill attack:+1"),
    "hit": _dcc(_AT_GHOST, "tap hit"),
    "miss": _dcc(_AT_GHOST, "tap miss"),
    "defence": _dcc("/attack who:Ghost target:Mira with:Claw +1 (1d4)...", "tap defence", "fill ac:12"),
    "allow": _dcc("/table rules player-damage:off", "ann /attack target:Orcs 1...", "tap allow"),
    "owed": _boogie("/attack who:Goon target:Mira with:kung-fu...", "ann tap owed", "ann fill"),
    "burn, on an attack": _dcc("/attack who:Mira target:Orcs 1...", "ann tap burn", "ann fill"),
    "down": _dcc(_AT_GHOST, "tap hit", "tap down"),
    "roll": _dcc("tap roll", "fill pool:d20"),
    "roll-as": _dcc("/end", "tap roll-as", "fill pool:d20"),
    "burn-as": _dcc("/end", "ann tap burn-as", "ann fill"),
    "hero-as": _boogie("/end", "ann tap hero-as", "ann fill"),
    "benny-as": _savage(
        "/roll dice:s8 character:Pip... benny-roll",
        "/character show character:Pip",
        "tap benny-as",
        "tap answer",
    ),
    "/character roll": _at_table("/character roll count:2", may_repeat=True),
    "peasants": _in("dcc")("/foe add foes:Orc", "tap peasants"),
    "called": _at_table("/roll dice:agility character:party vs:10", "ann tap owed"),
    "set-deal": _at_table(_CELLAR, _PANEL, "tap set-deal", "tap answer"),
    "set-edit": _at_table(_CELLAR, _PANEL, "tap set-edit", "tap answer", "fill part:Name:Bats"),
    "set-forget": _at_table(_CELLAR, _PANEL, "tap set-forget", "tap answer"),
    "damage": _dcc("/roll dice:2d6", "tap damage", "fill"),
    "heal": _dcc(_WOUND, "/roll dice:2d6", "tap more", "tap heal", "fill"),
    "foe-damage": _dcc(_PANEL, "tap foe-damage", "fill amount:3"),
    "foe-heal": _dcc("/damage who:all Orcs amount:9", _PANEL, "tap foe-heal", "fill amount:3"),
    "foe-mark": _dcc(_PANEL, "tap foe-mark", "fill what:prone"),
    "foe-edit": _dcc(_PANEL, "tap foe-edit", "tap answer", "fill name:Trolls"),
    "edit": _dcc("/character show character:Mira", "tap edit", "fill note:Rope"),
    "level-up": _dcc(
        "/character edit character:Mira class:thief sheet:XP 200, Sta 9", "tap level-up", "tap answer"
    ),
    "foe-remove": _dcc(_PANEL, "tap foe-remove", "fill"),
    "morale": _dcc("/damage who:Orcs 1 amount:99", "tap morale"),
    "rout": _dcc("/foe morale who:Orcs bonus:-4...", "tap rout"),
    "body": _dcc("/damage who:Pip amount:9", "/end", "tap body", "tap answer"),
    "tend": _dcc(_DYING, "/end", "tap tend", "fill"),
    "let-die": _dcc(_DYING, "/end", "tap let-die", "tap answer"),
    "promote": _dcc("/end", "tap promote", "tap answer", "tap answer", "fill hp:7"),
    "card-each": _at_table(*_FUNNEL, "/foe add foes:Orc", "tap card-each"),
    "let-go": _dcc("/table rules auto-deal:on", "/act...", "tap let-go"),
    "redo": _dcc(_WOUND, "/undo", "tap redo"),
    "start": _dcc("/undo", "tap start"),
    "offer": _at_table("/character list", "tap offer", "fill characters:0"),
    "take": _at_table("/character list", "tap offer", "fill characters:0", "ann tap take", "ann tap answer"),
    "hand-out": _at_table("/character list", "tap hand-out", "fill"),
    "benny-roll": _savage("/roll dice:s8 character:Pip...", "tap benny-roll"),
    "benny-attack": _savage("/attack who:Pip target:Thug vs:50...", "tap benny-attack"),
    "benny-raise": _savage("/attack who:Pip target:Thug vs:6...", "tap benny-raise"),
    "toughness": _savage("/foe add foes:Rat", "/damage who:Rat amount:9", "tap owed", "fill toughness:5"),
    "benny-card": _savage("ann tap benny-card"),
    "other-card": _savage("/benny spend for:card character:Mira...", "tap other-card"),
    "tactics": _savage("tap tactics", "tap answer"),
    "soak": _savage(_WOUND, "tap soak", "tap answer"),
    "soak, with a known Vigor": _savage("/character edit character:Mira sheet:Vigor d4", _WOUND, "tap soak"),
    "soak-again": _savage(
        "/character edit character:Mira bennies:99 sheet:Vigor d4",
        f"/heal who:Mira amount:full then {_WOUND} then tap soak...",
        "tap soak-again",
    ),
    "spirit": _savage("/mark who:party, foes what:Shaken", "tap spirit", "tap answer"),
    "unshake": _savage("/mark who:party, foes what:Shaken", "tap unshake"),
    "hold": _savage("tap hold"),
    "act-now": _savage("tap hold", "tap act-now"),
    "act-next": _savage("tap hold", "tap act-next"),
    "swap": _year_zero("ann tap swap", "ann tap answer"),
    "swap-yes": _year_zero("ann /swap with:Pip", "tap swap-yes"),
    "swap-no": _year_zero("ann /swap with:Pip", "tap swap-no"),
    "push": _year_zero("/roll dice:5d6", "tap push"),
    "react": _dragonbane("tap react", "tap answer"),
    "lightning-fast": _dragonbane("tap lightning-fast"),
    "veteran": _dragonbane("/act...", "tap veteran"),
}
# They save nothing that a kill could lose or a race double.
ONLY_LOOK = {"/deck", "/turns", "/history file", "/table export character", "more", "menu", "panel", "step"}
# The first release's buttons, which need no scene.
FIRST_BUTTONS = {"act", "burn", "deal", "end", "extra-d20", "foes", "help", "hero", "history"}
FIRST_BUTTONS |= {"join", "move", "move-twice", "pass", "pass-menu", "undo"}
THROUGH_ANSWER = {"defend", "give-track", "update-sheet"}  # which "owed" and "chore" run
