import pytest
from PIL import features

from bot.views.picture import Place, draw_table, font, labels
from bot.views.picture.layout import SIZES
from tests.support.needs import need

EAST_ASIAN = ["田中さくら", "哥布林 2", "김민준", "ジョン・スミス", "Aiko (愛子)", "龍"]
LEFTWARDS = ["محمد", "דוד 2", "علی\u200cرضا", "Ali علي"]


@pytest.fixture
def with_fonts():
    need(any("wqy" in file.name or "CJK" in file.name for file in font.host_fonts()), "a CJK font")


@pytest.fixture
def with_fribidi():
    need(features.check_feature("raqm"), "FriBiDi")


@pytest.fixture
def bare_host(monkeypatch, tmp_path):
    """Has no FriBiDi, and only the fonts that a test puts in this folder."""
    monkeypatch.setattr(font, "_FOLDERS", (str(tmp_path), str(tmp_path / "missing")))
    monkeypatch.setattr(features, "check_feature", lambda feature: False)
    caches = (font.host_fonts, labels.label)
    for cache in caches:
        cache.cache_clear()
    yield tmp_path
    for cache in caches:
        cache.cache_clear()


@pytest.mark.usefixtures("with_fonts", "with_fribidi")
def test_names_are_drawn_whole_where_the_host_can():
    names = EAST_ASIAN + LEFTWARDS
    assert [font.drawable(name) for name in names] == names
    # Boxes for missing letters would make names of one length alike.
    assert len({labels.label(name, SIZES[1]).tobytes() for name in ("田中", "中田", "민준", "さく")}) == 4


@pytest.mark.usefixtures("with_fribidi")
def test_arabic_letters_are_joined():
    assert font.text_width("سسس", 21) < 0.85 * 3 * font.text_width("س", 21)


@pytest.mark.usefixtures("with_fribidi")
def test_hebrew_runs_from_the_right():
    mask = labels.lettering("ליי", 26)  # only the first letter rises above the others
    _, top, _, _ = mask.getbbox()
    assert mask.crop((0, top, mask.width, top + 2)).getbbox()[0] > mask.width / 3


@pytest.mark.usefixtures("with_fonts", "with_fribidi")
@pytest.mark.parametrize("size", SIZES)
def test_long_names_fit_and_keep_their_number_in_any_script(size):
    for stem in ("哥布林" * 9, "عبد الرحمن " * 3, "אבגדה" * 6):
        one, other = (labels.label(f"{stem} {number}", size) for number in (2, 3))
        assert one.width < size.seat_width
        assert one.tobytes() != other.tobytes()


@pytest.mark.usefixtures("bare_host")
@pytest.mark.parametrize("name", ["田中", "哥布林 2", "김민준", "محمد", "דוד"])
def test_a_host_without_the_font_or_fribidi_shows_the_seat_number(name):
    assert draw_table([Place(name, None)]) == draw_table([Place("Seat 1", None)])


def test_fonts_are_found_in_subfolders_once_and_a_damaged_one_is_passed_over(bare_host):
    damaged = bare_host / "deep" / "MSYHBD.TTC"
    damaged.parent.mkdir()
    damaged.write_text("not a font")
    assert font.drawable("Aiko (愛子)") == "Aiko"
    (bare_host / "ipag.ttf").touch()
    assert font.host_fonts() == (damaged,)
