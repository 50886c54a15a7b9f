"""Who is asking, and where."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Call:
    id: int  # of the interaction; it also names the step that the call makes
    guild: int  # 0 in a DM
    channel: int
    user: int
    user_name: str = "Player"
    parent: int | None = None  # of a thread; a forum post has none, as it has its own table
    manages_server: bool = False
    is_private: bool = False  # a private thread
    may_post: bool = True  # the bot could post here with no interaction to answer
    message: int = 0  # whose button was pressed
    is_tap: bool = False  # on a button of its own, and not in answer to a question
    turn: int | None = None  # the turn that a button was drawn for
