"""Whether a job's time and memory grow no faster than the job."""

from collections.abc import Sequence
from statistics import median

from tools.bench.databases import TENFOLD, LongCampaign
from tools.bench.plan import Plan
from tools.bench.report import MB, Row, Target, duration, megabytes
from tools.bench.rig import Usage

IN_PROPORTION = Target(TENFOLD, TENFOLD)
# Memory comes from the system in large pieces, so a smaller figure is chance.
_LEAST_MEMORY = MB


def usual_and_tenfold(plan: Plan) -> tuple[LongCampaign, LongCampaign]:
    return LongCampaign(plan, 1), LongCampaign(plan, TENFOLD)


def size_row(plan: Plan) -> Row:
    figures = " and ".join(
        f"{each.casters} casters with {each.entries:,} entries" for each in usual_and_tenfold(plan)
    )
    return Row("Size of the campaign", TENFOLD, "x", figures)


def growth_rows(job: str, usual: Sequence[Usage], tenfold: Sequence[Usage]) -> list[Row]:
    short, long = (median(each.seconds for each in runs) for runs in (usual, tenfold))
    little, much = (median(each.memory for each in runs) for runs in (usual, tenfold))
    times = f"{duration(short)} and {duration(long)}"
    memories = f"{megabytes(little)} and {megabytes(much)}"
    memory_ratio = max(much, _LEAST_MEMORY) / max(little, _LEAST_MEMORY)
    return [
        Row(f"{job}: time", long / short, "x", times, IN_PROPORTION),
        Row(f"{job}: memory", memory_ratio, "x", memories, IN_PROPORTION),
    ]
