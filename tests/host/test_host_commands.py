"""The ways of starting and stopping that the hosting guide promises."""

import asyncio
import re
import signal
import subprocess
from pathlib import Path

from bot.host import running


def test_the_compose_entrypoint_passes_a_command_on(tmp_path):
    guide = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")
    items = re.search(r"entrypoint:\n((?: +- .*\n)+)", guide)[1].splitlines()
    entrypoint = [item.strip().removeprefix("- ").strip("'").replace("$$", "$") for item in items]
    (tmp_path / "highcard").write_text('#!/bin/sh\nprintf "%s|" "$#" "$@"')
    (tmp_path / "highcard").chmod(0o755)

    def started_with(*arguments):
        path = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
        return subprocess.check_output([*entrypoint, *arguments], env=path, text=True)

    assert started_with() == "0|"
    assert started_with("restore", "my copy.db") == "2|restore|my copy.db|"


async def test_ctrl_c_asks_for_a_stop_where_the_loop_takes_no_signals_as_on_windows(monkeypatch):
    def refuse(*_):
        raise NotImplementedError

    handlers = {}
    with monkeypatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "add_signal_handler", refuse)
        patch.setattr(signal, "signal", handlers.__setitem__)
        stop = running._stop_signal(lambda: None)
    handlers[signal.SIGINT](signal.SIGINT, None)
    await asyncio.sleep(0)
    assert stop.is_set()
