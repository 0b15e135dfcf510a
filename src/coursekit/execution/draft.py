"""`make draft`: builds only the pages and scripts whose name or path starts with a prefix."""

import re
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError

from coursekit.paths import GALLERY_PAGES, gallery_scripts, is_in_draft, script_page

_ALWAYS = ("index", "annexes/glossaire", "annexes/bibliographie")
_SUFFIXES = (".md", ".ipynb", ".rst")


def _written_pages(srcdir: Path) -> dict[Path, str]:
    """Each page's file and name. Sphinx has not looked for them yet."""
    return {
        file: file.relative_to(srcdir).with_suffix("").as_posix()
        for file in sorted(srcdir.rglob("*"))
        if file.suffix in _SUFFIXES and not file.is_relative_to(srcdir / GALLERY_PAGES)
    }


def _text(page: Path) -> str:
    """With that of the files which it includes."""
    text = page.read_text(encoding="utf-8-sig")
    included = (page.parent / name for name in re.findall(r"\{include\} +([\w./-]+)", text))
    return text + "".join(file.read_text("utf-8-sig") for file in included if file.is_file())


def _narrow(app: Sphinx, config: Config) -> None:
    prefixes = config.draft_only.split()
    if not prefixes:
        return
    pages = _written_pages(Path(app.srcdir))
    scripts = {script: script_page(script) for script in gallery_scripts(app.srcdir)}
    names = [*pages.values(), *scripts.values(), f"{GALLERY_PAGES}/index"]
    for prefix in prefixes:
        if not any(is_in_draft(name, [prefix]) for name in names):
            raise ConfigError(f"no page or gallery script starts with {prefix!r}")
    kept = [file for file, name in pages.items() if name in _ALWAYS or is_in_draft(name, prefixes)]
    kept_text = "".join(map(_text, kept))
    unused = [
        script
        for script, name in scripts.items()
        if not is_in_draft(name, prefixes) and script.stem not in kept_text
    ]
    excluded = [name + file.suffix for file, name in pages.items() if file not in kept]
    excluded += [f"{scripts[script]}.rst" for script in unused]
    config.exclude_patterns = [*config.exclude_patterns, *excluded]
    config.sphinx_gallery_conf["ignore_pattern"] = "|".join(
        ["__init__", *(rf"(^|/){re.escape(script.name)}" for script in unused)]
    )
    config.suppress_warnings = [*config.suppress_warnings, "toc", "myst.xref_missing"]


def _leave_unlinked(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, text: nodes.Element
) -> nodes.Element | None:
    if not app.config.draft_only or node.get("refdomain") == "cite":
        return None
    if node["reftype"] != "doc" and not node.get("refdoc", "").startswith(GALLERY_PAGES):
        print(f"{node.get('refdoc')}: not in this draft: {node['reftarget']}")
    return text


def setup(app: Sphinx) -> None:
    app.add_config_value("draft_only", "", "")
    app.connect("config-inited", _narrow, priority=5)
    app.connect("missing-reference", _leave_unlinked, priority=950)  # After Sphinx's own.
