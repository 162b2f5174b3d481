"""What the running bot does by itself: daily backups, and erasing servers that it has left."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta

from bot.client import Spellpoints
from bot.store import files
from bot.store.errors import StorageFailure, UnusableDatabase

_EVERY = timedelta(hours=1)
_BACKUP_EVERY = timedelta(days=1)

log = logging.getLogger(__name__)


async def keep_house(bot: Spellpoints) -> None:
    # Until every shard has listed its servers, a missing one proves nothing.
    await bot.wait_until_ready()
    log.info("Ready, in %s servers. Ctrl-C stops the bot.", len(bot.guilds))
    while True:
        await do_chores(bot, datetime.now(UTC))
        await asyncio.sleep(_EVERY.total_seconds())


async def do_chores(bot: Spellpoints, now: datetime) -> None:
    path = bot.store.path
    try:
        made = files.backups(path, "daily")
        if not made or now - made[-1][0] >= _BACKUP_EVERY:
            log.info("Backed up to %s", await asyncio.to_thread(files.back_up, path, "daily", now))
    except (UnusableDatabase, OSError) as error:
        log.warning("The daily backup failed, and will be tried again in an hour: %s", error)
    try:
        await bot.store.upkeep.review_all(bot.is_in, int(now.timestamp()))
    except StorageFailure as error:
        log.warning("Housekeeping failed, and will be tried again in an hour: %s", error)
