"""Where a game stands, for anyone who comes back to it."""

from dataclasses import replace

from bot.cards.card import Card, Section
from bot.cards.markdown import dotted, escape
from bot.interactions.context import Context
from bot.play.characters import party_cards as cards
from bot.play.characters.actors import party_members
from bot.play.delve import timekeeping
from bot.play.delve.cards import clock as clock_cards
from bot.play.delve.supplies import light_in_all
from bot.play.fight.cards import fights as fight_cards
from bot.play.fight.roster import find_roster
from bot.play.traveller.cards import chains as chain_cards
from bot.play.traveller.chains import known_chains
from bot.store import log
from rules.dungeon.clock import Clock


async def where_we_are(ctx: Context) -> Card:
    """The party, the clock if it is in use, any fight, the caller's known chains and a note."""
    view, sections = timekeeping.clock_view(ctx), []
    if view.clock != Clock().seen():
        sections.append(clock_cards.section(view))
    if roster := await find_roster(ctx):
        sections.append(Section("A fight is on", [fight_cards.summary(roster.seen())]))
    chains = [escape(chain_cards.suggestion(x.scene)) for x in await known_chains(ctx)]
    sections.append(Section("Open chains", chains))
    if note := await log.latest_note(ctx.db, ctx.channel.id):
        signed = dotted(escape(note.heading), f"<t:{int(note.time.timestamp())}:R>")
        sections.append(Section("The latest note", [note.detail, signed]))
    party = await party_members(ctx)
    card = cards.roster(party, ctx.gm_id)
    light = light_in_all(ctx.channel.clock, party)
    return replace(card, lines=[*card.lines, *light], sections=sections)
