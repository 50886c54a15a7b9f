"""Slash commands, buttons and forms, and the one way in which they are answered."""
