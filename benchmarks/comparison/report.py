"""The results as Markdown."""

from collections.abc import Iterator, Mapping

from benchmarks.comparison.environments import FRAMEWORKS
from benchmarks.comparison.targets import TARGETS, Relation, Results, Target, figure

_PLOTS = """
A red mark is the target.

![Quality](images/benchmark-quality.svg)

![Speed, memory and size](images/benchmark-speed.svg)

![Memory under 200 chat clients](images/benchmark-crowd.svg)
"""


def markdown(results: Results) -> str:
    header = ["| Measure | Groundwire | Against | Target | Result |", "|---|---|---|---|---|"]
    table = [*header, *(row(target, results) for target in TARGETS)]
    return "\n".join([*table, "", *(f"- {note}" for note in _notes(results)), _PLOTS])


def row(target: Target, results: Results) -> str:
    def shown(path: str) -> str:
        value = figure(results, path)
        return "?" if value is None else target.form.format(value)

    against = f"{target.against[0]}: {shown(target.against[1])}" if target.against else ""
    form = target.relation.value or target.form
    bounds = (("at least", target.least), ("at most", target.most))
    goal = "".join(f"{words} {form.format(bound)}" for words, bound in bounds if bound is not None)
    result = [target.verdict(results)]
    if target.relation is not Relation.ITSELF and (outcome := target.outcome(results)) is not None:
        result.append(form.format(outcome))
    cells = (target.measure, shown(target.ours), against, goal, ": ".join(filter(None, result)))
    return f"| {' | '.join(cells)} |"


def _notes(results: Results) -> Iterator[str]:
    ended = {stage: each for stage, each in results.items() if each and "failure" not in each}
    if setup := ended.get("setup"):
        yield f"Hardware: {setup['hardware']}; {setup['system']}."
        yield f"Groundwire: commit {setup['commit']}, {_listed(setup['groundwire'])}."
    if trial := ended.get("trial"):
        form = "{windows_a_second:.1f} windows a second and {median_ms:.0f} ms a query"
        yield f"Trial: {_listed({name: form.format(**trial[name]) for name in FRAMEWORKS})}."
        if setup:
            yield f"The peer is {trial['faster']}: {_listed(setup[trial['faster']])}."
    for stage, name in (("scifact", "Groundwire"), ("peer", "The peer")):
        if side := ended.get(stage):
            yield (
                f"{name} embedded {side['passages']:,} passages of {side['tokens']:,} tokens, "
                f"and was first right on claim {side.get('questions_asked')} of {side['count']}."
            )
    if bare := ended.get("encoder"):
        yield (
            f"The bare encoder did {bare['before']:,.0f} tokens a second before indexing, "
            f"and {bare['after']:,.0f} after."
        )
    if size := ended.get("size"):
        yield f"Python alone is {size['python_mb']:.0f} MB of each installed size."
    if imported := ended.get("import"):
        yield f"The import went on at {imported['chunks_a_second']:.0f} chunks a second."
    if growth := ended.get("growth"):
        yield (
            f"Synthetic chunks: {growth['small_chunks']:,} and {growth['large_chunks']:,}. "
            f"The larger index was built from SQL in {growth['large_built_s']:.0f} s, and memory "
            f"peaked at {growth['large_peak_mb']:,.0f} MB."
        )
    if crowd := ended.get("crowd"):
        statuses = ", ".join(f"{n:,} of status {code}" for code, n in crowd["statuses"].items())
        wait = crowd["answers"]["median_ms"] / 1000
        yield f"The 200 clients got {statuses}. The median answer took {wait:.1f} s."
    if ended:
        loads = [each["load_after"] for each in ended.values()]
        minutes = sum(each["stage_s"] for each in ended.values()) / 60
        yield f"It took {minutes:.0f} minutes, at a load of {min(loads):.1f} to {max(loads):.1f}."
    for stage, figures in results.items():
        if "failure" in figures:
            yield f"**The stage `{stage}` failed:** {figures['failure']}"


def _listed(values: Mapping[str, object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in sorted(values.items()))
