"""What the theme, the labs, the playground and the hand-in share in the browser, and its bundler.

Their scripts and styles import from their own folder and from this one, never from each other.
"""

import subprocess
from pathlib import Path

from coursekit.digests import files_digest
from coursekit.paths import NODE_MODULES, ROOT

SOURCES = Path(__file__).parent


def esbuild(*arguments: str | Path) -> None:
    """Bundle into classic scripts which, unlike modules, also load from `file://`."""
    options = ["--bundle", "--minify", "--charset=utf8", "--log-level=warning"]
    target = "--target=chrome100,firefox100,safari15.4"
    subprocess.run([NODE_MODULES / ".bin/esbuild", *options, target, *arguments], check=True)


def bundle_digest(folder: Path, *others: Path) -> str:
    """Of every file that a bundle made from `folder` may read, and of the files `others`."""
    found = (*folder.rglob("*.*"), *SOURCES.rglob("*.*"))
    sources = (file for file in found if file.suffix not in (".pyc", ".md"))
    return files_digest(*sources, *others, ROOT / "package-lock.json")
