"""The links that add the bot, and what is amiss with its settings in Discord's developer portal."""

import discord

from bot.service.step import Installers

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
NO_USER_INSTALL = "Under Installation, tick User Install, or nobody in USER_INSTALL can add Highcard."
_SCOPES = ("applications.commands", "bot")
_NAMES = {"read_messages": "View Channels", "send_messages_in_threads": "Send Messages in Threads"}


def faults(application: discord.AppInfo, installers: Installers) -> list[str]:
    """Returns the portal's settings that keep the bot from working, each with its fix."""
    checks = {
        "Under General Information, empty Interactions Endpoint URL, or no command reaches the bot.": (
            application.interactions_endpoint_url
        ),
        "Under Bot, turn off Requires OAuth2 Code Grant, or the invite link fails.": (
            application.bot_require_code_grant
        ),
        NO_USER_INSTALL: installers and not application.user_integration_config,
    }
    return [text for text, applies in checks.items() if applies]


def advice(application: discord.AppInfo, installers: Installers) -> list[str]:
    checks = {
        "Under Installation, turn off User Install, or say in USER_INSTALL who may use it.": (
            application.user_integration_config and not installers
        ),
        "USER_INSTALL lets anyone play on this bot. To keep strangers out, list users' ids there.": (
            installers == "anyone"
        ),
        "Anyone can add this bot to a server. To stop that, set Install Link to None under Installation, "
        "then turn off Public Bot under Bot.": application.bot_public,
        "Under General Information, give a Privacy Policy URL, as Discord's policy asks.": (
            not application.privacy_policy_url
        ),
    }
    return [*_install_advice(application), *(text for text, applies in checks.items() if applies)]


def _install_advice(application: discord.AppInfo) -> list[str]:
    config = application.guild_integration_config
    given = (config and config.oauth2_install_params) or application.install_params
    if given is None:  # there is no Add App button
        return []
    lacking = PERMISSIONS & ~given.permissions
    names = [_NAMES.get(name, name.replace("_", " ").title()) for name, is_set in lacking if is_set]
    missing = [f"the scope {scope}" for scope in _SCOPES if scope not in given.scopes]
    missing += [", ".join(names)] if names and not given.permissions.administrator else []
    return [f"Under Installation, add {each} to the Default Install Settings." for each in missing]


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def install_link(application: int) -> str:
    """Returns the link with which a person adds the commands to their own account."""
    return f"{discord.utils.oauth_url(application, scopes=['applications.commands'])}&integration_type=1"
