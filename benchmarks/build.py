"""Times a cold build of the site, then a rebuild after an edit to one lesson's prose.

It works on a copy of the sources, and reports wall-clock time: run it on an idle machine.
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
WORKING_TREE = "working tree"
INSTALLED = (".venv", "node_modules")
LESSON = "cours/04-pas-fixe"
ADDED_SENTENCE = "Cette phrase vient juste de changer."
# What Sphinx prints as it enters each phase.
PHASES = {
    "start-up": "",
    "gallery scripts": "generating gallery",
    "reading and running the pages": "updating environment",
    "writing the pages": "preparing documents",
    "search index and assets": "generating indices",
}

Seconds = dict[str, float]


def git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout


def export(version: str, folder: Path) -> None:
    """The sources of a commit or of the working tree, with this checkout's dependencies."""
    if version == WORKING_TREE:
        listed = git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        for name in os.fsdecode(listed).split("\0"):
            if (ROOT / name).is_file():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, folder / name)
    else:
        subprocess.run(["tar", "-x", "-C", folder], input=git("archive", version), check=True)
    for name in INSTALLED:
        (folder / name).symlink_to(ROOT / name)
    compileall.compile_dir(folder / "src", quiet=1)


def build(folder: Path) -> Seconds:
    """The time that each phase takes."""
    command = [sys.executable, "-u", "-m", "sphinx", "-c", ".", "docs", "html", "-W", "-n"]
    command += ["-d", "doctrees", "--no-color"]
    one_thread = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}  # As in the Makefile.
    env = os.environ | one_thread | {"PYTHONPATH": str(folder / "src")}
    starts = {"start-up": time.perf_counter()}
    with subprocess.Popen(
        command, cwd=folder, env=env, stdout=subprocess.PIPE, encoding="utf-8"
    ) as sphinx:
        assert sphinx.stdout
        for line in sphinx.stdout:
            for phase, marker in PHASES.items():
                if phase not in starts and line.startswith(marker):
                    starts[phase] = time.perf_counter()
    if sphinx.returncode:
        sys.exit("The build failed.")
    ends = [*list(starts.values())[1:], time.perf_counter()]
    return {phase: end - start for (phase, start), end in zip(starts.items(), ends, strict=True)}


def measure(version: str) -> tuple[Seconds, Seconds]:
    """A cold build, and the one that follows an edit."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        export(version, folder)
        cold = build(folder)
        with (folder / "docs" / f"{LESSON}.md").open("a", encoding="utf-8") as lesson:
            lesson.write(f"\n{ADDED_SENTENCE}\n")
        warm = build(folder)
        if ADDED_SENTENCE not in (folder / "html" / f"{LESSON}.html").read_text(encoding="utf-8"):
            sys.exit("The rebuilt page is stale.")
    return cold, warm


def total(seconds: Seconds) -> float:
    return sum(seconds.values())


def report(version: str, cold: Seconds, warm: Seconds) -> None:
    print(f"{version:32}{'cold':>8}{'one edit':>10}")
    for phase in PHASES:
        print(f"{phase:32}{cold.get(phase, 0):7.1f}s{warm.get(phase, 0):9.1f}s")
    print(f"{'total':32}{total(cold):7.1f}s{total(warm):9.1f}s")
    print(f"One edit takes {total(warm) / total(cold):.0%} of a cold build.\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="REV", help="also measure this commit, and compare")
    parser.add_argument("--rounds", type=int, default=1, help="take turns, and keep the fastest")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    versions = [options.against, WORKING_TREE] if options.against else [WORKING_TREE]
    rounds = [{version: measure(version) for version in versions} for _ in range(options.rounds)]
    totals = {}
    for version in versions:
        colds, warms = zip(*(measured[version] for measured in rounds), strict=True)
        cold, warm = min(colds, key=total), min(warms, key=total)
        report(version, cold, warm)
        totals[version] = total(cold), total(warm)
    if options.against:
        builds = ("A cold build", "One edit")
        for name, now, then in zip(
            builds, totals[WORKING_TREE], totals[options.against], strict=True
        ):
            print(f"{name} takes {now / then:.0%} of its time at {options.against}.")


if __name__ == "__main__":
    main()
