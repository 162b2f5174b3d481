from itertools import permutations

from discord import ButtonStyle

from bot.ui.reply import Beside, Colour, Menu, Reply, button
from bot.ui.views import view_of


def card(word, number, colour, style):
    """With every kind of part, and the same layout whatever it says."""
    press = button(word, "undo", number, number, style=style)
    parts = [Beside(word, press), Menu(word, f"sp:level:{number}:0", {number: word}), [press]]
    files = [(f"{word}.png", b""), (f"{word}.toml", b"")]
    return Reply(word, colour, [press, press], parts=parts, files=files)


CARDS = [
    card("secret", 111, Colour.BAD, ButtonStyle.danger),
    card("public", 222, Colour.GOOD, ButtonStyle.primary),
]


async def test_a_view_that_is_used_again_keeps_nothing_of_its_last_card():
    for first, second in permutations(CARDS):
        used, as_new = view_of(first), view_of(second).to_components()
        used.recycle()
        again = view_of(second)
        assert again is used
        assert again.to_components() == as_new
        assert first.text not in str(as_new)


async def test_a_view_is_not_used_again_while_it_is_being_sent():
    sending, _ = map(view_of, CARDS)
    assert "public" not in str(sending.to_components())
