"""`make pin`, `make coverage` and `make mutate`, on the pages that Sphinx has just read."""

import argparse
import pickle
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from coursekit import tex
from coursekit.checks import mutation
from coursekit.checks.faults import Fault
from coursekit.checks.pages import PageChecks
from coursekit.paths import ROOT, is_in_draft


def _read(srcdir: Path, doctrees: Path, prefixes: list[str]) -> list[PageChecks]:
    docnames = pickle.loads((doctrees / "environment.pickle").read_bytes()).found_docs
    return [
        PageChecks(
            srcdir, name, pickle.loads((doctrees / f"{name}.doctree").read_bytes()), docnames
        )
        for name in sorted(docnames)
        if not prefixes or is_in_draft(name, prefixes)
    ]


def pin(pages: list[PageChecks], options: argparse.Namespace) -> list[Fault]:
    """Nothing can pin a false formula or an untested display."""
    faults = []
    for page in pages:
        page.outputs.pin()
        if found := page.formulas.faults(slack_too=False):
            faults += found
        else:
            page.formulas.pin()
    return faults


def coverage(pages: list[PageChecks], options: argparse.Namespace) -> list[Fault]:
    """List the formulas in which a digit or a sign is typed and that no check tests."""
    totals: dict[str, Counter[bool]] = defaultdict(Counter)
    for checked in (checked for page in pages for checked in page.formulas.checked):
        for formula in checked.passage.formulas:
            figures, is_tested = mutation.figures(formula), checked.findings.is_tested(formula)
            totals[mutation.category(formula)][is_tested] += len(figures)
            if figures and not is_tested:
                why = formula.unchecked or checked.why_untested(formula)
                print(f"{formula.location}: {mutation.category(formula)}: ${formula}$: {why}")
    for name, counts in sorted(totals.items()):
        print(f"{name}: {counts[True]} of {counts.total()} digits and signs are tested")
    return [fault for page in pages for fault in page.formulas.faults(slack_too=False)]


def mutate(pages: list[PageChecks], options: argparse.Namespace) -> list[Fault]:
    """A fault that is already there would count as catching every mutant."""
    if faults := [fault for page in pages for fault in page.faults()]:
        return faults
    random, drawn, summary = Random(options.seed), defaultdict(list), []
    for site in (site for page in pages for site in mutation.sites(page)):
        drawn[site.category].append(site)
    for name, sites in sorted(drawn.items()):
        kinds: Counter[str] = Counter()
        for site in random.sample(sites, min(options.count, len(sites))):
            mutant = random.choice(site.mutants())
            noticed = site.faults(mutant)
            kinds[noticed[0].kind if noticed else "survives"] += 1
            if not noticed:
                print(f"{site.location}: survives: {' '.join(tex.without_marks(mutant).split())}")
        summary.append(
            f"{name}: {kinds.total() - kinds['survives']} of {kinds.total()} caught "
            f"({kinds['refuted']} refuted, {kinds['changed']} by a pin, "
            f"{kinds['unchecked']} no longer evaluable), drawn from {len(sites)}"
        )
    print(*summary, sep="\n")
    return []


def main() -> None:
    commands = {command.__name__: command for command in (pin, coverage, mutate)}
    parser = argparse.ArgumentParser(prog="python -m coursekit.checks", description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("doctrees", type=Path)
    parser.add_argument("prefixes", nargs="*", help="as in `make draft ONLY=…`")
    parser.add_argument("--docs", type=Path, default=ROOT / "docs")
    parser.add_argument("--count", type=int, default=200, help="mutants in each category")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    pages = _read(options.docs.resolve(), options.doctrees, options.prefixes)
    faults = commands[options.command](pages, options)
    for fault in faults:
        print(f"{fault.location}: {fault.message}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
