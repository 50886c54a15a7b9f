import io
import zipfile

import pytest

from bot.views.folding import folded
from bot.views.post import File, Post


@pytest.mark.parametrize("most", [1, 2, 3])
def test_folded_files_all_arrive_and_are_still_required(most):
    posts = [Post(f"Part {n}", file=File(f"{n}.json", bytes([n])), needs_file=True) for n in range(5)]
    fitted = folded(posts, most)
    files = {post.file.name: post.file.data for post in fitted}
    archive = zipfile.ZipFile(io.BytesIO(files.pop("highcard.zip")))
    files |= {name: archive.read(name) for name in archive.namelist() if name.endswith(".json")}
    assert files == {f"{n}.json": bytes([n]) for n in range(5)}
    assert [post.needs_file for post in fitted] == [True] * most
