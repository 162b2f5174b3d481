"""Draw the pictures in the docs, from the real bot with loaded dice."""

import asyncio
import io
import sys
from pathlib import Path

from PIL import Image

from bot.host.demo import Stage, open_stage
from tools.browser import NoBrowser, open_channel

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"

_SCALE = 2
_TALL_ENOUGH = 1600
_MARGIN = 8
# Unlike Discord, the preview closes up a card's blank lines. The time would differ at each run.
_RETOUCH = """() => {
    const all = (selector) => document.querySelectorAll(selector);
    for (const paragraph of all(".embed-card p + p")) paragraph.style.marginTop = "1em";
    for (const clutter of all(".message-time, #messages-sidebar, #channel-composer"))
        clutter.style.visibility = "hidden";
}"""


class Elevens:
    def randint(self, a: int, b: int) -> int:
        return 11


async def photograph(stage: Stage, latest: int) -> Image.Image:
    """The channel's latest messages, as Ann sees them on a phone."""
    async with (
        stage.preview() as preview,
        open_channel(preview.url, height=_TALL_ENOUGH, scale=_SCALE) as channel,
    ):
        await channel.page.evaluate(_RETOUCH)
        first = await channel.messages.nth(-latest).bounding_box()
        last = await channel.messages.last.bounding_box()
        assert first is not None
        assert last is not None
        top = first["y"] - _MARGIN
        height = last["y"] + last["height"] + _MARGIN - top
        shot = await channel.page.screenshot(clip={**first, "y": top, "height": height})
    return Image.open(io.BytesIO(shot))


def save(picture: Image.Image, name: str) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    small = picture.convert("RGB").quantize(dither=Image.Dither.NONE)
    small.save(FOLDER / name, optimize=True)
    print(FOLDER / name)


async def main() -> None:
    async with open_stage(Elevens()) as stage:
        await stage.command("GM", "combat start")
        await stage.command("Ann", "cast", spell="Fireball", target="the ogre")
        await stage.command("GM", "struck")
        save(await photograph(stage, latest=2), "struck.png")

        await stage.command("Bob", "cast", caster="Durik", spell="Flame Strike", target="the ogre")
        await stage.command("Bob", "cast", spell="Sleep", target="the goblins", deep=True)
        await stage.command("GM", "combat next")
        save(await photograph(stage, latest=1), "round.png")

        await stage.command("Ann", "cast", spell="Web")
        await stage.command("Ann", "party")
        save(await photograph(stage, latest=1), "party.png")


if __name__ == "__main__":
    try:
        asyncio.run(main())
    except NoBrowser as error:
        sys.exit(str(error))
