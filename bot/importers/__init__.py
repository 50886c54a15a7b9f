"""Text or bytes to characters and foes, and back. Whatever can't be read is a Refusal."""
