"""`make pin`, `make coverage` and `make mutate`, on the pages that Sphinx has just read."""

import argparse
import pickle
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from coursekit import tex
from coursekit.checks.formulas import mutation, slack
from coursekit.checks.formulas.verification import PageVerification
from coursekit.paths import ROOT, is_in_draft, is_repeated

Pages = dict[str, PageVerification]


def _verify(srcdir: Path, doctrees: Path, prefixes: list[str]) -> Pages:
    names = {
        f.relative_to(doctrees).with_suffix("").as_posix(): f for f in doctrees.rglob("*.doctree")
    }
    return {
        name: PageVerification(srcdir, name, pickle.loads(file.read_bytes()))
        for name, file in sorted(names.items())
        if (not prefixes or is_in_draft(name, prefixes)) and not is_repeated(name, names)
    }


def _report_faults(pages: Pages, *, slack_too: bool) -> bool:
    faults = [fault for page in pages.values() for fault in page.faults(slack_too=slack_too)]
    for fault in faults:
        print(f"{fault.location}: {fault.message}")
    return bool(faults)


def pin(pages: Pages, options: argparse.Namespace) -> bool:
    """A page that has a false or an untested display keeps its pins."""
    for page in pages.values():
        if not page.faults(slack_too=False):
            page.pin()
    return _report_faults(pages, slack_too=False)


def coverage(pages: Pages, options: argparse.Namespace) -> bool:
    """List the formulas in which a digit or a sign is typed and that no check tests."""
    totals: dict[str, Counter[bool]] = defaultdict(Counter)
    for checked in (checked for page in pages.values() for checked in page.checked):
        for formula in checked.passage.formulas:
            figures = len(tex.typed_figures(formula.latex)) * (formula.choice is None)
            is_tested = checked.findings.is_tested(formula)
            totals[mutation.category(formula)][is_tested] += figures
            if figures and not is_tested:
                why = formula.unchecked or checked.why_untested(formula)
                print(f"{formula.location}: {mutation.category(formula)}: ${formula}$: {why}")
    for name, counts in sorted(totals.items()):
        print(
            f"{name}: {counts[True]} of {counts.total()} digits and signs are in a tested formula"
        )
    return _report_faults(pages, slack_too=False)


def mutate(pages: Pages, options: argparse.Namespace) -> bool:
    if _report_faults(pages, slack_too=True):
        return True
    random, drawn = Random(options.seed), defaultdict(list)
    for page in pages.values():
        pinned = slack.read(page.slack_file)
        for site in (site for checked in page.checked for site in mutation.sites(checked)):
            drawn[mutation.category(site.formula)].append((site, pinned))
    for name, candidates in sorted(drawn.items()):
        kinds: Counter[str] = Counter()
        for site, pinned in random.sample(candidates, min(options.count, len(candidates))):
            mutant = site.mutant(random)
            kinds[kind := site.noticed(mutant, pinned)] += 1
            if not kind:
                print(f"{mutant.location}: survives: ${mutant}$ for ${site.formula}$")
        caught = kinds.total() - kinds[""]
        print(
            f"{name}: {caught} of {kinds.total()} caught ({kinds['refuted']} refuted, "
            f"{kinds['slack']} by their slack, {kinds['unchecked']} no longer evaluable)"
        )
    return False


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
    pages = _verify(options.docs, options.doctrees, options.prefixes)
    sys.exit(commands[options.command](pages, options))


if __name__ == "__main__":
    main()
