"""Builds one script per lab, and their stylesheet in thalweg's colours."""

import json
import tempfile
from pathlib import Path

from coursekit.outputs.site.browser import esbuild
from coursekit.outputs.site.browser.colours import method_styles

SOURCES = Path(__file__).parent


def lab_names() -> list[str]:
    return sorted(file.stem for file in (SOURCES / "figures").glob("*.js"))


def bundle(target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        entries = {"labs.css": f"@import {_quoted('bench.css')};{method_styles()}"}
        for name in lab_names():
            entries[f"{name}.js"] = (
                f"import lab from {_quoted(f'figures/{name}.js')};"
                f"import {{ mount }} from {_quoted('core/mount.js')};"
                f"mount({json.dumps(name)}, lab);"
            )
        for file, text in entries.items():
            Path(folder, file).write_text(text, encoding="utf-8")
        esbuild(*(Path(folder, file) for file in entries), f"--outdir={target}")


def _quoted(source: str) -> str:
    return json.dumps((SOURCES / source).as_posix(), ensure_ascii=False)
