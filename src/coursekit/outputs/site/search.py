"""Writes the search page and the passages that its script (theme/scripts/search.js) indexes."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from coursekit.outputs.site import theme
from coursekit.outputs.site.passages import Passage, passages, shown_numbers


def _other_names(passage: Passage) -> list[str]:
    """The synonyms and English terms of a glossary entry."""
    lists = re.findall(r":\s(.+?)\.(?:\s|$)", passage.other_names)
    return [name.strip() for names in lists for name in re.split("[,;]", names)]


def records(page: str, found: list[Passage]) -> list[dict[str, Any]]:
    return [
        {
            "url": f"{page}.html#{passage.anchor}" if index else f"{page}.html",
            "page": found[0].title if index else "",
            "title": passage.title,
            "text": f"{passage.text} {passage.other_names}".strip(),
            "names": _other_names(passage),
            "code": " ".join(dict.fromkeys(re.findall(r"[^\W\d]\w+", passage.code))),
        }
        for index, passage in enumerate(found)
    ]


def _saved(app: Sphinx, page: str) -> Path:
    """Where a page's records wait for the builds that do not rewrite it."""
    return Path(app.outdir, ".search", f"{page}.json")


def _save(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    if theme.is_used(app) and doctree is not None:
        _saved(app, page).parent.mkdir(parents=True, exist_ok=True)
        found = passages(doctree, shown_numbers(app.env, page))
        _saved(app, page).write_text(json.dumps(records(page, found)), encoding="utf-8")


def _search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    if not theme.is_used(app):
        return
    saved = (_saved(app, page) for page in sorted(app.env.found_docs))
    index = [record for path in saved for record in json.loads(path.read_bytes())]
    # A script rather than JSON, so that search also works from `file://`.
    script = f"self.searchPassages={json.dumps(index, ensure_ascii=False)}".encode()
    name = f"_static/search.{hashlib.sha256(script).hexdigest()[:8].upper()}.js"
    for stale in Path(app.outdir).glob("_static/search.*.js"):
        stale.unlink()
    Path(app.outdir, name).write_bytes(script)
    context = {
        "title": "Rechercher",
        "meta": {"description": "Chercher un terme dans le cours, le glossaire et la galerie."},
        "search_index": name,
    }
    yield "search", context, "search.html"


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _save)
    app.connect("html-collect-pages", _search_page)
