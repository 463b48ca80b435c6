"""The reports of `./dev mutate`: branches.md and faults.md."""

from collections import Counter
from pathlib import Path

from sites import Site

CHECKS = ["proofs", "fuzz", "properties", "conform"]


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({100 * part / max(whole, 1):.0f}%)"


def one_line(text: str) -> str:
    return " ".join(text.split())


def branch_report(conditions: dict[int, Site], counts: dict[str, list[int]]) -> tuple[str, str]:
    """Its summary, and the whole. Each condition has two branches."""
    branches = {number + way: site for number, site in conditions.items() for way in (0, 1)}
    run_by = {name: {branch for branch in branches if each[branch]} for name, each in counts.items()}
    run = set().union(*run_by.values())
    folders = Counter(str(Path(site.file).parent) for site in branches.values())
    run_in = Counter(str(Path(branches[branch].file).parent) for branch in run)
    summary = f"Branches that the proofs run: {share(len(run), len(branches))}\n\n"
    summary += "".join(f"- {folder}: {share(run_in[folder], all)}\n" for folder, all in sorted(folders.items()))

    whole = summary + "\n## Not run\n\n"
    for branch, site in branches.items():
        if branch not in run:
            way = "false" if branch in conditions else "true"
            whole += f"- {site.file}:{site.line} never {way}: `{one_line(site.text)}`\n"
    functions = Counter(site.function for site in branches.values())
    for name, own in run_by.items():
        own_in = sorted(Counter(branches[branch].function for branch in own).items())
        whole += f"\n## {name}\n\n" + ", ".join(f"{f} {n}/{functions[f]}" for f, n in own_in) + "\n"
    return summary, whole


def fault_report(faults: dict[int, Site], outcomes: list[dict[str, object]]) -> tuple[str, str]:
    summary = "".join(
        f"- caught by {check}: {share(sum(bool(o[check]) for o in outcomes), len(outcomes))}\n" for check in CHECKS
    )
    summary += f"- caught by none: {sum(not any(o.values()) for o in outcomes)}\n"
    summary += f"- missed by the proofs, and against the design's laws: {sum(bool(o.get('laws')) for o in outcomes)}\n"
    whole = summary + "\n"
    for (number, site), outcome in zip(faults.items(), outcomes):
        catchers = ", ".join(check for check, caught in outcome.items() if caught) or "SURVIVED"
        whole += f"- {number} {site.file}:{site.line} {site.function}: `{one_line(site.text)}`"
        whole += f" to `{one_line(site.fault)}`: {catchers}. {outcome['proofs']}\n"
    return summary, whole


def write_report(
    folder: Path,
    conditions: dict[int, Site],
    counts: dict[str, list[int]],
    faults: dict[int, Site],
    outcomes: list[dict[str, object]],
) -> str:
    """Returns the summaries."""
    reports = {"branches.md": branch_report(conditions, counts), "faults.md": fault_report(faults, outcomes)}
    for name, (_, whole) in reports.items():
        (folder / name).write_text(whole)
    return "\n".join(f"{summary}See {folder / name}\n" for name, (summary, _) in reports.items())
