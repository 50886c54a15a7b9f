from bot.games.dcc.peasants import TRADES, roll_peasant


def rolled(*faces):
    left = list(faces)
    return roll_peasant(lambda sides: left.pop(0), lambda name: name != "Aldith")


def test_the_numbers_follow_from_the_scores_in_order():
    scores = [*(6, 6, 6), *(5, 4, 4), *(1, 1, 1), *(2, 2, 2), *(3, 3, 4), *(4, 4, 4)]
    sheet, copper = rolled(*scores, 2, *(12, 1, 2, 3, 4), 2, 1)
    assert (sheet.name, copper) == ("Baldo", 22)
    assert sheet.values == {
        **{"class": "Charcoal burner", "level": "0", "hp": "1", "ac": "11", "attacks": "Hatchet +3 (1d6+3)"},
        **{"strength": "18", "agility": "13", "stamina": "3", "personality": "6", "intelligence": "10"},
        **{"luck": "12", "fortitude": "-3", "reflex": "+1", "will": "-1"},
    }


def test_a_missile_goes_by_agility_and_adds_no_strength():
    sling = 1 + [each.weapon for each in TRADES].index("Sling")
    sheet, _ = rolled(6, 6, 6, 1, 1, 2, *[3] * 18, sling, 1)
    assert sheet.values["attacks"] == "Sling -2 (1d4)"
