import io
import random
import re
import zipfile

import pytest

from bot.importers import log
from bot.importers.log import LogStep, LogWriter


def written(steps):
    writer = LogWriter("log", "Log")
    writer.write(steps)
    return dict(writer.finish())


@pytest.mark.parametrize("name", ["1. Zq", "12. Zq", "345) Zq", "- Zq", "+ Zq", "# Zq"])
def test_a_name_that_begins_like_a_list_stays_text(name):
    markdown = pytest.importorskip("markdown_it").MarkdownIt()
    step = LogStep("2026-01-01", "20:00", ["Round 1 is dealt.", f"{name} acted."], is_undone=False)
    text = written([step])["log.md"].decode()
    assert f"<br />\n{name} acted.</li>" in markdown.render(text)
    assert not re.search(r"^ +[0-9]+[.)] ", text, re.MULTILINE)  # which Discord shows as a list


@pytest.mark.parametrize(("count", "names"), [(1000, ["log"]), (4000, ["log", "log-2", "log-3"])])
def test_a_log_too_large_to_send_is_zipped_in_as_many_parts_as_it_needs_and_loses_nothing(
    monkeypatch, count, names
):
    monkeypatch.setattr(log, "MAX_BYTES", 80_000)
    rng = random.Random(0)
    sentences = [rng.randbytes(50).hex() for _ in range(count)]
    files = written(LogStep("2026-01-01", "20:00", [each], is_undone=False) for each in sentences)
    assert list(files) == [f"{name}.zip" for name in names]
    assert all(len(data) < 80_000 * 1.3 for data in files.values())  # as 10 MiB is to the real limit
    parts = [zipfile.ZipFile(io.BytesIO(files[f"{name}.zip"])).read(f"{name}.md").decode() for name in names]
    assert all("## 2026-01-01" in part for part in parts)
    assert re.findall(r"- 20:00 (\w+)", "".join(parts)) == sentences
