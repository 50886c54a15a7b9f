"""Discord may count an emoji as two characters."""

from hypothesis import given
from hypothesis import strategies as st

from bot.service.questions import Answer, Field, Question
from bot.views.controls import button, menu
from bot.views.questions import form, question_post
from bot.views.text import length, truncate

NAME = "🐉" * 32
LONG = f"{NAME} and {NAME} and {NAME}"


async def test_a_name_of_32_emoji_overflows_no_part_of_a_form():
    fields = (
        Field("text", NAME, hint=LONG),
        Field("who", NAME, "person", hint=LONG),
        Field("menu", NAME, hint=LONG, answers=(Answer(LONG, detail=LONG),)),
    )
    sent = form(Question(NAME, fields=fields), 1).to_dict()
    assert length(sent["title"]) == 45
    for line in sent["components"]:
        assert length(line["label"]) <= 45
        assert length(line["component"]["placeholder"]) <= 100
    (option,) = sent["components"][-1]["component"]["options"]
    assert max(length(option["label"]), length(option["description"])) <= 100


async def test_nor_a_question_that_lists_many():
    assert length(question_post(Question(", ".join([NAME] * 31), (Answer("Yes"),)), 1).text) <= 2000


def test_nor_a_button_or_a_menu():
    assert length(button(f"Take a second turn: {NAME}", "act").label) <= 80
    made = menu(LONG, [(LONG, 1)], "pass")
    assert length(made.placeholder) <= 150
    assert length(made.options[0].label) <= 100


def test_an_accent_does_not_shorten_a_title_that_fits():
    title = "Éowyn of the Golden Hall: how much Luck?"
    assert truncate(title, 45) == title


@given(st.text("a é🐉", max_size=12), st.integers(1, 20))
def test_what_is_fitted_fits_and_is_a_start_of_the_text(text, limit):
    cut = truncate(text, limit)
    assert length(cut) <= limit
    assert cut == text if length(text) <= limit else text.startswith(cut.removesuffix("…"))
