"""What Discord does with each call that makes or changes a message."""

import json
import re
import time
import zlib

from tests.loopback import payloads
from tests.loopback.store import FOLLOW_UPS, LIMIT, Message, Rejection

REPLY, THINK, UPDATE_LATER, UPDATE = 4, 5, 6, 7


def respond(interaction, body, file):
    if interaction.response:
        raise Rejection(400, 40060)
    if time.perf_counter() - interaction.sent_at > LIMIT:
        raise Rejection(404, 10062)
    kind, data = body["type"], body.get("data", {})
    if kind in (REPLY, THINK):
        interaction.original = _reply(interaction, data, file)
        interaction.original.is_thinking = kind == THINK
    elif kind in (UPDATE, UPDATE_LATER):
        if kind == UPDATE:
            _change(interaction.clicked, data, file)
        interaction.original = interaction.clicked
    interaction.response, interaction.answered_at = body, time.perf_counter()
    made = {}
    if original := interaction.original:
        made = {
            "response_message_id": str(original.id),
            "response_message_ephemeral": bool(original.only_for),
        }
    return {"interaction": {"id": str(interaction.id), **made}}


def follow_up(interaction, body, file):
    _check_token(interaction)
    if interaction.original and interaction.original.is_thinking:
        return edit_reply(interaction, body, file)  # it takes the place, and privacy, of the "thinking"
    if interaction.channel.installer and interaction.follow_ups >= FOLLOW_UPS:
        raise Rejection(400, 40094)
    message = _reply(interaction, body, file)
    interaction.follow_ups += 1
    message.follows = interaction.original
    return payloads.message(message)


def edit_reply(interaction, body, file, message="@original"):
    _check_token(interaction)
    own = {"@original": interaction.original} | {str(each.id): each for each in interaction.messages}
    if not own.get(message):
        raise Rejection(404, 10008)
    return payloads.message(_change(own[message], body, file))


def post(channel, body, file):
    _check_access(channel)
    may = channel.permissions
    may_send = may.send_messages_in_threads if channel.parent else may.send_messages
    if not may_send or (file and not may.attach_files):
        raise Rejection(403, 50013)
    return payloads.message(_create(Message(channel), body, file))


def edit(message, body, file):
    _check_access(message.channel)
    return payloads.message(_change(message, body, file))


def _check_token(interaction):
    if interaction.has_expired:
        raise Rejection(401, 50027)
    if not interaction.response:
        raise Rejection(404, 10015)


def _check_access(channel):
    if not channel.permissions.view_channel or channel.is_private or not channel.has_bot:
        raise Rejection(403, 50001)


def _reply(interaction, data, file):
    is_forced = interaction.channel.hides_replies or not interaction.channel.may_use_apps
    only_for = interaction.user if is_forced or data.get("flags", 0) & payloads.EPHEMERAL else None
    interaction.messages.append(_create(Message(interaction.channel, only_for), data, file))
    return interaction.messages[-1]


def _create(message, data, file):
    """Only a new public message pings."""
    _fill(message, data, file)
    if not message.only_for:
        allowed = {int(user) for user in data.get("allowed_mentions", {}).get("users", [])}
        message.pings = tuple(u for u in map(int, re.findall(r"<@(\d+)>", message.content)) if u in allowed)
        message.channel.is_archived = False
    message.channel.messages.append(message)
    return message


def _change(message, data, file):
    if message.is_deleted:
        raise Rejection(404, 10008)
    if message.channel.is_archived and not message.only_for:
        raise Rejection(400, 50083)
    _fill(message, data, file)
    message.is_thinking, message.edited_at = False, time.perf_counter()
    return message


def _fill(message, data, file):
    word = message.channel.blocked_word
    if word and not message.only_for and word in json.dumps(data):
        raise Rejection(400, 200000)
    for name, empty in (("content", ""), ("embeds", []), ("components", [])):
        if name in data:
            setattr(message, name, data[name] or empty)
    # Discord promises nothing for an embed that names a file which did not come with it.
    if file or "attachments" in data or data.get("embeds"):
        message.picture = zlib.crc32(file) if file else None
        message.document = None if data.get("embeds") else file
