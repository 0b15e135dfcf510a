"""Run the families of tests/thalweg_tests/families/ free, in a wide box and in a wide ball.

Those that are fits or composites also run as such. Odd seeds give the derivatives. Each faulty run
is listed, and `verdicts.py SEED SEED NAME --show` replays it. Exits with status 1 on a false
success, a missed ordinary minimum, a disagreement, or a coverage under 99 %.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import statistics
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from thalweg_tests.families import FAMILIES
from thalweg_tests.trials import trial, trials

COLUMNS = ("solved", "FALSE", "refused", "MISSED", "excused", "DISAGREES")
COVERAGE = 0.99
# Each form with a wide limit, and the same form without it.
WITHOUT_LIMIT = {"box": "free", "ball": "free", "fit in a box": "fit"}


def marks(run, free):
    yield run.outcome
    if run.outcome == "solved" and not run.covered:
        yield "UNCOVERED"
    if free and not run.agrees_with(free):
        yield "DISAGREES"


def row(name, counts, calls):
    covered = f"{1 - counts['UNCOVERED'] / counts['solved']:.1%}" if counts["solved"] else "-"
    cells = [*(counts[c] for c in COLUMNS), covered, f"{statistics.median(calls):.0f}", max(calls)]
    print(f"{name:<28}", *(f"{cell:>9}" for cell in cells), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("last", type=int, help="the last seed")
    parser.add_argument("only", nargs="*", help="families, or kinds of families")
    parser.add_argument("--show", action="store_true", help="print every result")
    given = parser.parse_args()
    if unknown := set(given.only) - {*FAMILIES, *(kind for kind, _ in FAMILIES.values())}:
        parser.error(f"no such family or kind: {', '.join(sorted(unknown))}")
    if given.last < given.first:
        parser.error("the last seed comes before the first")

    print(f"{'family':<28}", *(f"{c:>9}" for c in (*COLUMNS, "covered", "calls/n", "at most")))
    total, all_calls, faults = Counter(), [], []
    for name, (kind, _) in FAMILIES.items():
        if given.only and not {name, kind} & set(given.only):
            continue
        counts, calls = Counter(), []
        for seed in range(given.first, given.last + 1):
            runs = {run.form: run for run in trials(name, seed)}
            for form, run in runs.items():
                found = list(marks(run, runs.get(WITHOUT_LIMIT.get(form))))
                counts.update(found)
                calls.append(run.result.nfev // run.result.x.size)
                faults += [f"{mark} {run}" for mark in found if mark.isupper()]
                if given.show:
                    best = run.problem.nearest(run.result.x)
                    print(
                        run, run.result, f"minimiser {best}, error {run.result.error}\n", sep="\n"
                    )
        trial.cache_clear()
        row(name, counts, calls)
        total, all_calls = total + counts, all_calls + calls
    row("all", total, all_calls)
    print(*sorted(faults), sep="\n")
    wrong = total["FALSE"] + total["MISSED"] + total["DISAGREES"]
    return int(wrong > 0 or total["UNCOVERED"] > (1 - COVERAGE) * total["solved"])


if __name__ == "__main__":
    sys.exit(main())
