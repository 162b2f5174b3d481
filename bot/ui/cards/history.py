from bot.ui.cards.event_wording import describe_event
from bot.ui.cards.phrases import pool_figure
from bot.ui.reply import Reply, button, page
from bot.ui.text import escape, mention
from bot.usecases.outcome import RecordedEvent
from bot.usecases.queries import HISTORY_PAGE, HistoryPage

_HEIGHTS = "▁▂▃▄▅▆▇█"


def history(view: HistoryPage, start: int) -> Reply:
    name = view.of.caster.name if view.of else view.campaign.name
    heading = (
        f"**History of {escape(name)}**"
        if view.of or not view.campaign.is_default
        else "**History**"
    )
    if view.of and view.recorded_events:
        heading += f"\nPool, oldest to newest: {_sparkline(view.recorded_events[::-1])}"
    blocks = page(map(_block, view.recorded_events), HISTORY_PAGE)
    ids = (view.campaign.id, view.of.id if view.of else 0)
    buttons = [] if view.is_newest else [button("Newest", "history", *ids, 0)]
    if len(blocks) < len(view.recorded_events):
        buttons.append(
            button("Older", "history", *ids, view.recorded_events[len(blocks) - 1].entry.id)
        )
    return Reply(
        "\n\n".join([heading, *(blocks or ["Nothing has happened yet."])]), buttons=buttons
    )


def _block(recorded: RecordedEvent) -> str:
    entry, wording = recorded.entry, describe_event(recorded)
    pool = f"{pool_figure(entry)} · " if recorded.stored else ""
    when = f"{mention(entry.actor)} <t:{entry.at}:R>{' · hidden' * entry.secret}"
    when += " · **undone**" * entry.undone
    return "\n".join([wording.headline, *wording.details, pool + when])


def _sparkline(recorded_events: list[RecordedEvent]) -> str:
    top = max(
        1, *(max(recorded.entry.points, recorded.entry.maximum) for recorded in recorded_events)
    )
    steps = len(_HEIGHTS) - 1
    return "".join(
        _HEIGHTS[round(steps * max(0, recorded.entry.points) / top)] for recorded in recorded_events
    )
