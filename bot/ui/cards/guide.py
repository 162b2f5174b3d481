"""/help and /rules."""

from bot.engine.house_rules import SETTINGS, HouseRules
from bot.engine.rulebook import RULEBOOK, Topic
from bot.ui.cards.campaigns import house_rule
from bot.ui.reply import Colour, Reply

HELP = Reply(
    """**Spell points, with the sums done for you**

**1. Make a caster**
`/caster create` with a name, class, level and INT or WIS. AD&D classes need `con` too.

**2. Cast**
`/cast` a spell by name, or just a level such as `3`.

**Then**
`/sp` shows what is left, and `/party` everyone.
`/rest` sleeps for 8 hours, or as many as you say.
**Undo** on any card takes back a mistake.
`/rules` explains every rule and ruling.

**For the GM**
`/combat start` holds spells until `/combat next` ends the round. Press **Struck** on the card of \
a caster who is hit.
`/rest party:True` rests everyone.
`/campaign` names GMs and sets house rules. Until then, members with Manage Server are the GMs.""",
    Colour.MAGIC,
)


def rules(topic: Topic | None, house_rules: HouseRules) -> Reply:
    if topic is None:
        topics = "\n".join(f"- {each.title}" for each in RULEBOOK.topics)
        blocks = [
            "**The rules**",
            *RULEBOOK.credits.values(),
            f"Run /rules again with a topic:\n{topics}",
        ]
        settings = [each for each in SETTINGS if each.is_changed(house_rules)]
    else:
        blocks = [f"**{topic.title}**\n{topic.text}"]
        blocks += [f"**Ruling:** {each.ruling}\n*Why:* {each.why}" for each in topic.rulings]
        settings = [each for each in SETTINGS if each.name in topic.settings]
    if settings:
        lines = "\n".join(house_rule(each, house_rules) for each in settings)
        blocks.append(f"**House rules in this campaign**\n{lines}")
    if topic:
        blocks.append("\n".join(RULEBOOK.credits[system] for system in topic.systems))
    return Reply("\n\n".join(blocks), Colour.MAGIC)
