"""Text and numbers chosen to break parsers, layouts and limits."""

from random import Random

LARGEST_OPTION = 2**53 - 1
NUMBERS = (0, 1, -1, 2, 9, 10, 20, 21, 50, 51, 1000, 100_000, -100_000, 2**31, -LARGEST_OPTION)
_PIECES = (
    *("", " ", "\n", "\r\n", "\t", "\0", "\x1b[31m", "\x85", "\xa0", "\u2028", "\u3164"),
    *("\u200b", "\u200d", "\u202e", "\ufeff", "\ufe0f", "\u0301", "\U000e0041", "\U0010ffff"),
    *("@everyone", "<@1>", "<@&1>", "<#1>", "<t:0:R>", "</cast:1>", "<:a:1>", "[a](http://a.test)"),
    *("*", "_", "`", "```", "||", "~~", "\\", "# ", "> ", "- ", "1. ", "-#", ":", ",", ";", '"'),
    *("'; DROP TABLE history; --", "%s", "%", "{0}", "{", "$[0]", "../", "=1+1", "null", "(?"),
    *("0", "3", "-1", "10", "1e9", "nan", "inf", "0x1", "1_0", "²", "٣", "Ⅷ", "①", "½", "3rd"),
    *("ß", "İ", "ﷺ", "ǅ", "龍", "דוד", "D’Arcy", "🐉", "👩‍👩‍👧‍👦", "𝕯", "default", "on", "VSM"),
)
_LENGTHS = (40, 79, 80, 81, 100, 101, 200, 201, 6000)


def hostile_text(random: Random, most: int = _LENGTHS[-1]) -> str:
    text = "".join(random.choices(_PIECES, k=random.choice((1, 1, 1, 2, 3, 6))))
    if random.random() < 0.3:
        length = random.choice(_LENGTHS)
        text = (text * length)[:length]
    return text[:most]


def mistyped(random: Random, text: str) -> str:
    cut = random.randint(0, len(text))
    return random.choice(
        (text[:cut], text.swapcase(), text[:cut] + hostile_text(random, 20) + text[cut:])
    )
