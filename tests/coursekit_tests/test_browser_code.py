"""A bundle reads only what its digest covers: its own folder, and the shared one."""

import os
import re
from pathlib import Path

from coursekit.outputs.site import browser

SITE = browser.SOURCES.parent
RELATIVE_IMPORT = re.compile(r'(?:from|import) "(\.[^"]+)"')


def test_the_parts_of_the_site_share_code_through_browser_only():
    crossings = set()
    for file in (*SITE.rglob("*.js"), *SITE.rglob("*.css")):
        for path in RELATIVE_IMPORT.findall(file.read_text(encoding="utf-8")):
            ends = (file, Path(os.path.normpath(file.parent / path)))
            importer, imported = (end.relative_to(SITE).parts[0] for end in ends)
            if importer != imported:
                crossings.add(imported)
    assert crossings == {"browser"}


def test_a_digest_follows_both_folders(tmp_path, monkeypatch):
    own, shared = tmp_path / "own/styles/a.css", tmp_path / "shared/plots/b.js"
    for file in (own, shared):
        file.parent.mkdir(parents=True)
        file.touch()
    monkeypatch.setattr(browser, "SOURCES", tmp_path / "shared")
    digests = {browser.bundle_digest(tmp_path / "own")}
    for file in (own, shared):
        file.write_text("/* changed */")
        digests.add(browser.bundle_digest(tmp_path / "own"))
    assert len(digests) == 3
