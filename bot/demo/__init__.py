"""The real bot on a simulated Discord, with a throw-away database."""
