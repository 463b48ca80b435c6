"""Measures each check against small faults, and the branches that the proofs run.

One copy of the project is built with a switch for each fault. Results go to build-mutants, and a run
that is stopped goes on from there.
"""

import argparse
import json
import os
import random
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from report import write_report
from sites import Site, find_sites, instrumented

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "build-mutants"
COPY = FOLDER / "source"
PROGRAM = str(COPY / "build/floorproof")
TESTS = str(COPY / "build/floorproof_tests")
OUT = ["--out", str(FOLDER / "out")]
FUZZ = [PROGRAM, "fuzz", "--seed", "1", "--jobs", "1", "--cases"]
EXACT = [PROGRAM, "conform", "--engine", "fast", "--seed", "1", "--shrink-seconds", "0", *OUT, "--cases"]
LAWS = [PROGRAM, "conform", "--engine", "reference", "--laws", "--shrink-seconds", "0", "--cases", "0", *OUT]


@dataclass(frozen=True)
class Proof:
    arguments: list[str]
    seconds: float
    counts: list[int]


def build(numbered: list[tuple[int, Site]]) -> None:
    names = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    for name in names.splitlines():
        content = (ROOT / name).read_bytes()
        if here := [(number, site) for number, site in numbered if site.file == name]:
            content = instrumented(content, here)
        if name == "cmake/CheckIncludes.cmake":
            content = b""
        if not (COPY / name).exists() or (COPY / name).read_bytes() != content:
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            (COPY / name).write_bytes(content)
    subprocess.run(["cmake", "-B", "build", "-G", "Ninja", "-DFLOORPROOF_WHOLE_LAYERS=ON"], cwd=COPY, check=True)
    subprocess.run(["ninja", "-C", "build", f"-j{os.cpu_count()}", "floorproof_tests"], cwd=COPY, check=True)


def run(command: list[str], seconds: float, **variables: str) -> tuple[int | None, str]:
    """Its status, or None if it ran out of time, and its output."""
    environment = {**os.environ, "RC_PARAMS": "seed=1 noshrink=1", **variables}
    # A fault may make a loop that fills memory.
    limited = ["prlimit", "--as=4000000000", "--core=0", *command]
    try:
        ended = subprocess.run(limited, cwd=COPY, env=environment, timeout=seconds, capture_output=True)
    except subprocess.TimeoutExpired:
        return None, ""
    return ended.returncode, ended.stdout.decode(errors="replace")


def measure_proof(arguments: list[str]) -> Proof:
    """With no fault."""
    counts = FOLDER / "counts" / re.sub(r"\W", "-", arguments[0])
    timing = counts.with_suffix(".seconds")
    if not timing.exists():
        counts.parent.mkdir(exist_ok=True)
        started = time.monotonic()
        status, output = run([PROGRAM, "prove", *arguments], 600, MUTATION_COUNTS=str(counts))
        if status != 0:
            raise SystemExit(f"with no fault, this does not hold:\n{output}")
        timing.write_text(str(time.monotonic() - started))
    return Proof(arguments, float(timing.read_text()), [int(line) for line in counts.read_text().split()])


def theorem_ids() -> list[str]:
    """Of those about steps, which the rulebook links to model/steps."""
    ids: list[str] = []
    for page in sorted(COPY.glob("docs/rules/*.md")):
        ids += re.findall(r"Theorem \[([a-z-]+)\]\(\.\./\.\./model/steps/", page.read_text())
    return ids


def refutation(number: int, proof: Proof, seconds: float) -> str | None:
    """Empty if it holds, and None if it ran out of time."""
    status, output = run([PROGRAM, "prove", "--no-floors", *proof.arguments], seconds, MUTANT=str(number))
    if not status:
        return None if status is None else ""
    failure = re.search(r"^ *(fails|unknown) +(.*)", output, re.MULTILINE)
    return " ".join(failure[2].split())[:200] if failure else f"{proof.arguments[0]} crashed"


def try_proofs(number: int, proofs: list[Proof], seconds: float) -> str:
    """The theorem that does not hold. Those that reach the fault most often go first."""
    kernels, *steps = proofs
    if kernels.counts[number] and (failure := refutation(number, kernels, 3 * kernels.seconds)):
        return failure
    deadline = time.monotonic() + seconds
    reaching = sorted((p for p in steps if p.counts[number]), key=lambda p: -p.counts[number] / p.seconds)
    # Most faults show on a theorem's first paths, so each gets a short try before any gets a long one.
    for limit in (0.25, seconds):
        for proof in list(reaching):
            left = deadline - time.monotonic()
            if left <= 0:
                return ""
            failure = refutation(number, proof, min(limit, left))
            if failure:
                return failure
            if failure is not None:
                reaching.remove(proof)
    return ""


def properties_near(site: Site) -> str:
    """Those of the rules in its file, or else in its folder."""
    for files in ([ROOT / site.file], (ROOT / site.file).parent.glob("*.?pp")):
        rules = [rule for file in files for rule in re.findall(r"/// Rule (\S+)", file.read_text())]
        if rules and "/kernels/" not in site.file:
            return ":".join(re.sub(r"\W", "_", rule) + ".property_*" for rule in rules)
    return "*.property_*"


def try_fault(number: int, site: Site, proofs: list[Proof]) -> dict[str, object]:
    def fails(command: list[str], seconds: float, late_is_caught: bool = True) -> bool:
        status = run(command, seconds, MUTANT=str(number))[0]
        return late_is_caught if status is None else status != 0

    # The limits of the fuzzer and of conform are several times what a run with no fault takes. So a
    # run that meets one has hung, or is shrinking a failure.
    tests = [TESTS, "--gtest_fail_fast", "--gtest_brief=1"]
    caught: dict[str, object] = {
        "proofs": try_proofs(number, proofs, 6),
        "fuzz": fails([*FUZZ, "40", *OUT], 3),
        "conform": fails([*EXACT, "20"], 6),
        "properties": fails([*tests, "--gtest_filter=small_faults.*"], 5)
        or fails([*tests, f"--gtest_filter={properties_near(site)}"], 1.5, late_is_caught=False),
    }
    if not any(caught.values()):
        caught["conform"] = fails([*EXACT, "400"], 30)
    if not caught["proofs"] and any(caught.values()):
        caught["laws"] = run(LAWS, 15, MUTANT=str(number))[0] == 1
    return caught


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev mutate", description=__doc__)
    parser.add_argument("--faults", type=int, default=300, help="how many to draw")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--again", nargs="*", type=int, default=[], help="faults to try anew")
    options = parser.parse_args()

    sites = find_sites(ROOT)
    possible = [site for site in sites if site.fault]
    faults = dict(enumerate(random.Random(options.seed).sample(possible, min(options.faults, len(possible)))))
    conditions = {len(faults) + 2 * i: site for i, site in enumerate(s for s in sites if not s.fault)}
    build([*faults.items(), *conditions.items()])

    results = FOLDER / f"faults-{options.seed}"
    results.mkdir(exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        proofs = list(pool.map(measure_proof, [["--kernels"], *([name] for name in theorem_ids())]))

        def result_of(number: int) -> dict[str, object]:
            file = results / f"{number}.json"
            if number in options.again or not file.exists():
                file.write_text(json.dumps(try_fault(number, faults[number], proofs)))
            result: dict[str, object] = json.loads(file.read_text())
            return result

        if any(try_fault(-1, faults[0], proofs).values()):
            raise SystemExit("with no fault, a check fails or is too slow for its limit")
        counts = {proof.arguments[0]: proof.counts for proof in proofs[1:]}
        write_report(FOLDER, conditions, counts, {}, [])
        outcomes = list(pool.map(result_of, faults))
    print(f"{len(faults)} faults of {len(possible)} possible")
    print(write_report(FOLDER, conditions, counts, faults, outcomes))


if __name__ == "__main__":
    main()
