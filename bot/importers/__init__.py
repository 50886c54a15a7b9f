"""Text or bytes to characters and foes, and back. Whatever can't be read is a Refusal.

`reading` picks the reader of a format. That finds labelled values, which `characters` or `foes` puts
into the game's fields. What only one game's sheets do is in `dcc` or `boogie_knights`.
"""
