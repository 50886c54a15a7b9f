"""Reads uploaded files in a child process, so that no file can stall or end the bot."""
