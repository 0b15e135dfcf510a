"""Builds one script per lab, and their stylesheet in thalweg's colours."""

import json
import tempfile
from pathlib import Path

from coursekit.outputs.site.theme.assets import esbuild
from thalweg.plot.styles import METHODS, PALETTE

SOURCES = Path(__file__).parent

# Matplotlib measures dashes in line widths, and the labs' round caps eat into each gap.
_LINE_WIDTH = 1.5


def lab_names() -> list[str]:
    return sorted(file.stem for file in (SOURCES / "figures").glob("*.js"))


def method_styles() -> str:
    """CSS variables for the colour and the dashes that each method keeps across the course."""
    colors = {f"series-{index}": color for index, color in enumerate(PALETTE)}
    colors |= {name: color for name, (color, _, _) in METHODS.items()}
    rules = [
        f"--lab-{name}: color-mix(in oklab, {color}, white var(--lab-lift));"
        for name, color in colors.items()
    ]
    for name, (_, line, _) in METHODS.items():
        lengths = () if line == "-" else line[1]
        dashes = " ".join(f"{_LINE_WIDTH * (n + i % 2):g}" for i, n in enumerate(lengths))
        rules.append(f"--lab-{name}-dash: {dashes or 'none'};")
    return f".lab-live {{ {' '.join(rules)} }}"


def bundle(target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        imports = "".join(f"@import {_quoted(sheet)};" for sheet in ("labs.css", "bench.css"))
        entries = {"labs.css": imports + method_styles()}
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
