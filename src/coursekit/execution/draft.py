"""`make draft`: builds only the pages and scripts whose name or path starts with a prefix."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from coursekit.paths import GALLERY_PAGES, gallery_sources, script_page

_ALWAYS = ("index.md", "annexes/glossaire.md", "annexes/bibliographie.md")


def _narrow(app: Sphinx, config: Config) -> None:
    prefixes = tuple(config.draft_only.split())
    if not prefixes:
        return
    excluded, kept_text = [], ""
    for page in sorted(app.srcdir.rglob("*.md")):
        name = page.relative_to(app.srcdir).as_posix()
        if page.stem.startswith(prefixes) or name.startswith(prefixes) or name in _ALWAYS:
            kept_text += page.read_text(encoding="utf-8")
        else:
            excluded.append(name)
    unused = [
        script
        for script in sorted(gallery_sources(app.srcdir).glob("*/*.py"))
        if not script.stem.startswith(prefixes) and script.stem not in kept_text
    ]
    excluded += [f"{script_page(script)}.rst" for script in unused]
    config.exclude_patterns = [*config.exclude_patterns, *excluded]
    config.sphinx_gallery_conf["ignore_pattern"] = "|".join(
        ["__init__", *(rf"(^|/){re.escape(script.name)}" for script in unused)]
    )
    config.suppress_warnings = [*config.suppress_warnings, "toc", "myst.xref_missing"]


def _leave_unlinked(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, text: nodes.Element
) -> nodes.Element | None:
    if not app.config.draft_only or node.get("refdomain") in ("py", "cite"):
        return None
    if node["reftype"] != "doc" and not node.get("refdoc", "").startswith(GALLERY_PAGES):
        print(f"{node.get('refdoc')}: not in this draft: {node['reftarget']}")
    return text


def setup(app: Sphinx) -> None:
    app.add_config_value("draft_only", "", "")
    app.connect("config-inited", _narrow, priority=5)
    app.connect("missing-reference", _leave_unlinked)
