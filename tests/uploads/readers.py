"""Readers that misbehave, in a module that a child process can import."""

import os
import sys
import time
from pathlib import Path


def wait_for_file(data, game):
    while not Path(os.fsdecode(data)).exists():
        time.sleep(0.01)
    return True


def surroundings(data, game):
    return os.getpid(), repr((os.environ, sys.orig_argv))


def hold_memory(data, game):
    held = b"x" * 150_000_000
    time.sleep(60)
    return len(held)


def buggy(data, game):
    return 1 / len(data)
