"""Buttons, menus and forms, found by their id alone, so that they work after a restart."""

from collections.abc import Mapping
from typing import Any

import discord
from discord.ext import commands

from bot.delivery.replies import respond
from bot.delivery.service_bot import Interaction
from bot.rules.refusal import Refusal
from bot.service.outcome import Outcome
from bot.service.service import Service
from bot.service.step import Call
from bot.views.controls import read_id


class Router(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        if interaction.type is discord.InteractionType.component:
            id_ = ":".join([data["custom_id"], *data.get("values", [])])
            await respond(interaction, lambda call: click(interaction.client.service, call, id_))
        elif interaction.type is discord.InteractionType.modal_submit:
            await respond(interaction, lambda call: _submit(interaction.client.service, call, data))


async def click(service: Service, call: Call, id_: str) -> Outcome:
    if (read := read_id(id_)) is None:
        return await service.refuse_unknown(call)
    return await service.click(call, *read)


async def _submit(service: Service, call: Call, data: Mapping[str, Any]) -> Outcome:
    match read_id(data["custom_id"]):
        case ("form", [question]):
            if any(user.get("bot") for user in data.get("resolved", {}).get("users", {}).values()):
                raise Refusal("That is a bot, so nothing was changed. Start again, and pick a person.")
            inputs = [line["component"] for line in data["components"] if "component" in line]
            values = {i["custom_id"]: i.get("value") or i.get("values") or "" for i in inputs}
            return await service.answer(call, question, values)
    return await service.refuse_unknown(call)
