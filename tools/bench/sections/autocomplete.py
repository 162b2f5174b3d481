"""Autocomplete in a campaign that is at its limits."""

from collections.abc import Sequence
from statistics import quantiles

from tools.bench import moves, names
from tools.bench.party import Party, Person
from tools.bench.plan import Plan
from tools.bench.report import Row, Target, progress
from tools.bench.rig import Rig, running
from tools.bench.timing import compare, latency
from tools.loopback import Reply

SLOWEST_PERCENT = Target(5.0, 10.0)


async def measure(plan: Plan) -> list[Row]:
    """Against the empty bot's median. The text is, in equal shares, empty, a prefix, a fragment
    from the middle of a name, a name with a typo, and nonsense.
    """
    sizes = plan.sizes
    bot, empty = Rig([0], plan.new_database()), Rig([0], None)
    rows = []
    async with running(bot, empty):
        party = Party(bot, 0, sizes.crowd, patient=True)
        await party.enrol()
        await party.gm.act("spell import", "", file=names.spell_sheet(sizes.extra_spells))
        yardstick = latency([Party(empty, 0, patient=True)], moves.cast, sizes.cast_samples)
        await yardstick()
        spells, casters = names.SPELLS[: sizes.extra_spells], names.CASTERS[: sizes.crowd]
        for whose, person, command, option, known in (
            ("a mage's", party.mage, "cast", "spell", spells),
            ("a magic-user's", party.magic_user, "spellbook learn", "spell", spells),
            ("anyone's", party.cleric, "spell show", "spell", spells),
            ("a GM's", party.gm, "cast", "caster", casters),
        ):
            name = f"{len(known):,} {option}s, {whose} `/{command}`"
            progress(f"  {name}")
            first = await person.type(command, option, known[0])
            keystroke = _keystroke(person, command, option, known)
            trial = latency([party], keystroke, sizes.keystrokes, _99th_percentile)
            waits = await compare(trial, yardstick, sizes.rounds)
            rows += [
                waits.row(f"{name}: 99th percentile", SLOWEST_PERCENT),
                Row(f"{name}: the first keystroke", first.seconds * 1000, " ms", ""),
            ]
    return rows


def _keystroke(person: Person, command: str, option: str, known: Sequence[str]) -> moves.Move:
    async def move(party: Party) -> Reply:
        text = names.typed(party.dice.choice(known), party.dice)
        return await person.type(command, option, text, must_match=not text)

    return move


def _99th_percentile(seconds: list[float]) -> float:
    return quantiles(seconds, n=100, method="inclusive")[-1]
