"""highcard demo: the practice channel as a page on loopback."""

import os
import sys
import threading
import webbrowser

from bot.demo.practice import practice


async def serve(game: str, *, open_browser: bool) -> None:
    async with (
        practice(game) as table,
        table.env.preview(table.channel, viewers=table.everyone, layout="channel") as page,
    ):
        print(f"The demo is at {page.url}\nNothing in it is kept. Press Ctrl+C to stop.", flush=True)
        if open_browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        await page.wait_closed()


def _has_screen() -> bool:
    """Returns whether there is a display. Without one, webbrowser would start a text browser here."""
    return sys.platform != "linux" or any(
        name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
