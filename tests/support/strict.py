"""What simcord lets pass and Discord would not."""

import json
import re

_NAME = re.compile(r"[-_a-z0-9]{1,32}")


def command_faults(node, path=""):
    path = f"{path} {node['name']}".strip()
    options, choices = node.get("options", []), node.get("choices", [])
    required = [bool(option.get("required")) for option in options]
    checks = {
        "name": _NAME.fullmatch(node["name"]),
        "description": 2 <= len(node["description"]) <= 100,
        "options": len(options) <= 25 and len({option["name"] for option in options}) == len(options),
        "order of options": required == sorted(required, reverse=True),
        "choices": len(choices) <= 25 and not (choices and node.get("autocomplete")),
        "size": _size(node) <= 8000,
    }
    faults = [f"/{path}: bad {what}" for what, is_good in checks.items() if not is_good]
    return faults + [fault for option in options for fault in command_faults(option, path)]


def _size(node):
    children = [*node.get("options", []), *node.get("choices", [])]
    return sum(len(str(node.get(key, ""))) for key in ("name", "description", "value")) + sum(
        map(_size, children)
    )


def interaction_faults(record, requests):
    """`requests` are those made since the interaction began."""
    choices = record.autocomplete_choices or []
    mine = [request.path for request in requests if record.token in request.path.split("/")]
    checks = {
        "never answered": record.responded and not record.loading,
        "over 25 choices": len(choices) <= 25,
        "a choice over 100 characters": all(
            1 <= len(c["name"]) <= 100 and len(c["value"]) <= 100 for c in choices
        ),
        "a form answering a form": not (record.type == 5 and record.modal),
        "a follow-up before the first response": not mine or mine[0].endswith("/callback"),
    }
    return [what for what, is_good in checks.items() if not is_good]


def message_faults(message, requests):
    files = {attachment["filename"] for attachment in message.attachments}
    wanted = set(re.findall(r"attachment://([\w.]+)", json.dumps(message.embeds)))
    sent = [r.json.get("data", r.json) or {} for r in requests if isinstance(r.json, dict)]
    checks = {
        "attachment:// with no file": wanted <= files,
        "an empty message": message.content or message.embeds or message.attachments,
        "text that may ping anyone": all(
            body.get("allowed_mentions", {}).get("parse") == [] for body in sent if body.get("content")
        ),
    }
    return [what for what, is_good in checks.items() if not is_good]
