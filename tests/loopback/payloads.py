"""Discord's JSON, with the fields that discord.py reads."""

from discord import Permissions

from tests.loopback.store import INVITED

BOT = 900000000000000001
EPHEMERAL = 64
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_MEMBER = {"roles": [], "joined_at": _LONG_AGO, "flags": 0, "permissions": str(Permissions.text().value)}


class User(int):
    """Marks an option's value as a person."""


def user(id_):
    name = "Highcard" if id_ == BOT else f"user{id_}"
    return {"id": str(id_), "username": name, "discriminator": "0", "avatar": None, "bot": id_ == BOT}


def member(id_):
    return {"user": user(id_), **_MEMBER}


def application():
    """Set up as docs/setup.md says."""
    about = {"name": "Highcard", "description": "", "icon": None, "verify_key": "", "flags": 0}
    install = {"scopes": ["applications.commands", "bot"], "permissions": str(INVITED.value)}
    portal = {
        "bot_public": False,
        "bot_require_code_grant": False,
        "privacy_policy_url": "https://example.org/privacy",
        "integration_types_config": {"0": {"oauth2_install_params": install}},
    }
    return {"id": str(BOT), "owner": user(1), **about, **portal}


def guild(id_, channels):
    everyone = {"id": str(id_), "name": "@everyone", "permissions": "0", "position": 0}
    return {
        "id": str(id_),
        "name": f"server {id_}",
        "roles": [everyone],
        "members": [member(BOT)],
        "channels": [channel(each) for each in channels if not each.parent],
    }


def channel(stored):
    if not stored.guild:
        kind = {"type": 3, "owner_id": str(stored.owner)} if stored.owner else {"type": 1}
        return {"id": str(stored.id), **kind}
    shared = {"id": str(stored.id), "guild_id": str(stored.guild), "name": "game"}
    if not stored.parent:
        return {**shared, "type": 15 if stored.is_forum else 0, "position": 0, "permission_overwrites": []}
    about = {"archived": stored.is_archived, "auto_archive_duration": 60, "archive_timestamp": _LONG_AGO}
    thread = {"owner_id": "1", "message_count": 0, "member_count": 1, "thread_metadata": about}
    return {**shared, **thread, "type": 12 if stored.is_private else 11, "parent_id": str(stored.parent)}


def message(stored):
    return {
        "id": str(stored.id),
        "channel_id": str(stored.channel.id),
        "author": user(BOT),
        "type": 0,
        "content": stored.content,
        "embeds": stored.embeds,
        "components": stored.components,
        "flags": EPHEMERAL if stored.only_for else 0,
    }


def interaction(stored):
    return {
        "id": str(stored.id),
        "application_id": str(BOT),
        "type": stored.type,
        "token": stored.token,
        "version": 1,
        "data": stored.data,
        "channel": channel(stored.channel),
        **_origin(stored),
        "app_permissions": str(stored.channel.permissions.value),
        "attachment_size_limit": 10 * 2**20,
        **({"message": message(stored.clicked)} if stored.clicked else {}),
    }


def _origin(stored):
    here = stored.channel
    installer = here.installer if stored.clicked else stored.user
    owners = {"1": str(installer)} if here.installer else {"0": str(here.guild)}
    if not here.guild:
        return {"authorizing_integration_owners": owners, "context": 2, "user": user(stored.user)}
    may = Permissions.text()
    may.use_external_apps = here.may_use_apps
    person = member(stored.user) | {"permissions": str(may.value)}
    return {
        "authorizing_integration_owners": owners,
        "context": 0,
        "guild_id": str(here.guild),
        "member": person,
    }


def command(name, values, focused=None):
    kinds = {str: 3, int: 4, bool: 5, User: 6}
    options = [
        {
            "name": option.replace("_", "-"),
            "type": kinds[type(value)],
            "value": str(value) if isinstance(value, User) else value,
            "focused": option == focused,
        }
        for option, value in values.items()
    ]
    top, _, sub = name.partition(" ")
    people = {str(value): user(value) for value in values.values() if isinstance(value, User)}
    return {
        "id": "1",
        "type": 1,
        "name": top,
        "options": [{"name": sub, "type": 1, "options": options}] if sub else options,
        "resolved": {"users": people},
    }
