"""Showing what came of an interaction: its new cards, and its effect on those already posted."""

import discord
from msgspec import Struct

from bot.engine.refusal import Overtaken
from bot.store.errors import AlreadyDone
from bot.ui.cards import draw
from bot.ui.cards.rounds import round_buttons, round_parts
from bot.ui.delivery import Delivery
from bot.ui.errors import explain
from bot.ui.notices import Notice, notices_of
from bot.ui.overtaken import PostedCard, RecentCards, subject_of
from bot.ui.pressed import Pressed
from bot.ui.reply import ANSWER_VERBS, Reply, button_id
from bot.ui.text import clip
from bot.ui.views import number_modal
from bot.usecases.outcome import Outcome
from bot.usecases.play.actions import DamageAsked
from bot.usecases.play.panel import Tapped
from bot.usecases.play.undo import UNDONE
from bot.usecases.prompts import Cancelled
from bot.usecases.queries import OwnCasters, Party
from bot.usecases.rounds import Round

_WITH_BUTTONS_TO_KEEP = (Outcome, OwnCasters, Party)
# What a button says of its own card, once it has done its job.
_NOTES = dict.fromkeys(ANSWER_VERBS, "Answered.") | {
    "cancel": "Cancelled.",
    "restnpcs": "The NPCs have rested since.",
    "reveal": "Revealed.",
    "endcombat": "That combat has been ended.",
}


class Showing(Struct):
    interaction: discord.Interaction
    delivery: Delivery
    cards: RecentCards
    pressed: Pressed | None

    async def result(self, result: object, discreetly: bool) -> None:
        """Anyone can read the options behind a public response, so `discreetly` responds in
        private, and posts the public card as a message of its own.
        """
        pressed, delivery = self.pressed, self.delivery
        if pressed and pressed.page_start is not None:
            return await self._turn_page(result, pressed, pressed.page_start)
        if isinstance(result, DamageAsked):
            return await self._ask_damage(result)
        if pressed and isinstance(result, Tapped):
            await self._replace(pressed, draw(result.panel, result.start), is_panel=True)
            pressed, result = None, result.result

        outcome = result if type(result) is Outcome else None
        notices = notices_of(outcome) if outcome else {}
        if pressed and (note := _own_note(pressed, result)):
            notices[pressed.custom_id] = Notice(pressed.custom_id, note)
        campaign = result.campaign.id if isinstance(result, _WITH_BUTTONS_TO_KEEP) else None
        stale: list[PostedCard] = []
        if notices:
            stale = self.cards.changed_by(campaign or (pressed and pressed.campaign) or 0, notices)
            was_redrawn = pressed and await self._overtake(pressed, notices, stale)
            if was_redrawn and isinstance(result, Cancelled):
                return None

        reply = draw(result)
        if discreetly and not reply.private:
            first = reply.aside or Reply(reply.text, reply.colour)
            self._keep(campaign, first, await delivery.send(first))
            posted = await delivery.post_in_channel(reply) or await delivery.send(reply)
            self._keep(campaign, reply, posted)
        else:
            self._keep(campaign, reply, await delivery.send(reply))
            if reply.aside:
                self._keep(campaign, reply.aside, await delivery.send(reply.aside))

        if outcome and outcome.changed_round:
            stale += [
                e for e in self._round_cards(outcome, outcome.changed_round) if e not in stale
            ]
        for each in stale:
            await self.cards.edit(each)
        return None

    async def error(self, error: Exception) -> None:
        stale: list[PostedCard] = []
        if (pressed := self.pressed) and (note := _note_of_error(pressed, error)):
            subject, card = subject_of(pressed.custom_id), self._recent(pressed)
            notices = {subject: Notice(subject, note)}
            # A second tap leaves what the first one wrote, which says more.
            if card and subject not in card.notes and card.take(notices):
                stale.append(card)
            await self._overtake(pressed, notices, stale)
        await self.delivery.send(explain(error))
        for each in stale:
            await self.cards.edit(each)

    def _keep(self, campaign: int | None, card: Reply, message: int | None) -> None:
        if campaign and message and (card.buttons or card.parts):
            place = self.interaction.followup if card.private else self.interaction.channel_id
            self.cards.add(campaign, PostedCard(card, message, place or 0))

    async def _turn_page(self, result: object, pressed: Pressed, start: int) -> None:
        """A page is private, and replaces the private card that it was turned from."""
        reply, is_panel = draw(result, start), isinstance(result, OwnCasters)
        reply.private = True
        if not (pressed.is_private and await self._replace(pressed, reply, is_panel)):
            await self.delivery.send(reply)

    async def _replace(self, pressed: Pressed, reply: Reply, is_panel: bool) -> bool:
        message, campaign = self.interaction.message, pressed.campaign or 0
        if message is None or not await self.delivery.redraw(reply):
            return False
        self.cards.forget(campaign, message.id)
        if is_panel:
            self.cards.add(campaign, PostedCard(reply, message.id, self.interaction.followup))
        return True

    async def _ask_damage(self, asked: DamageAsked) -> None:
        stored = asked.stored
        custom_id = button_id("damage", stored.campaign, stored.id, asked.cast_id, asked.roll or 0)
        title = f"{clip(stored.caster.name, 35)} is struck"
        if not await self.delivery.open_modal(number_modal(title, "Damage taken", custom_id)):
            await self.delivery.send(Reply("How much damage? Run /struck with its damage option."))

    def _round_cards(self, outcome: Outcome, shown: Round) -> list[PostedCard]:
        """Those that this changes."""
        next_round = round_buttons(shown, outcome.campaign.id)[0]
        cards = self.cards.with_button(outcome.campaign.id, next_round)
        parts = round_parts(shown, outcome.ruleset, secret=False) if cards else []
        return [card for card in cards if card.show(parts)]

    def _recent(self, pressed: Pressed) -> PostedCard | None:
        message = self.interaction.message
        return self.cards.find(pressed.campaign or 0, message.id) if message else None

    async def _overtake(
        self, pressed: Pressed, notices: dict[str, Notice], stale: list[PostedCard]
    ) -> bool:
        """Redraw the pressed card as the response if it is private, or else leave it in `stale`."""
        card = self._recent(pressed)
        if card is None and (card := pressed.card) and card.take(notices):
            self.cards.add(pressed.campaign or 0, card)
            stale.append(card)
        if card is None or not pressed.is_private or card not in stale:
            return False
        stale.remove(card)
        card.place = self.interaction.followup
        return await self.delivery.redraw(card.as_it_stands())


def _own_note(pressed: Pressed, result: object) -> str | None:
    if pressed.verb == "undoall" and isinstance(result, Outcome) and result.is_wholly_undone:
        return UNDONE  # Version 1 gave this button an id that no notice names.
    return _NOTES.get(pressed.verb)


def _note_of_error(pressed: Pressed, error: Exception) -> str | None:
    if isinstance(error, AlreadyDone):
        return _NOTES.get(pressed.verb)
    return error.note if isinstance(error, Overtaken) else None
