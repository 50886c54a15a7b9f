"""Rewrites the command reference, and adds what is new to the snapshot. It never takes a line out."""

from pathlib import Path

from tests.interface.offered import commands, promises
from tests.interface.reference import reference

snapshot = Path(__file__).with_name("snapshot.txt")
tree = commands()
lines = sorted({*snapshot.read_text("utf-8").splitlines(), *promises(tree)})
snapshot.write_text("".join(f"{line}\n" for line in lines), "utf-8")
(Path(__file__).parents[2] / "docs" / "commands.md").write_text(reference(tree), "utf-8")
