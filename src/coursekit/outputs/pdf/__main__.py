"""`python -m coursekit.outputs.pdf FOLDER`: compiles the documents whose PDF is missing.

A PDF reaches FOLDER only once it has passed inspection.
"""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import pymupdf

from coursekit.outputs.pdf.documents import FIGURES, TEX
from coursekit.outputs.pdf.inspection import log_faults, page_faults

_LATEXMK = ["latexmk", "-norc", "-xelatex", "-interaction=batchmode", "-halt-on-error"]
# Nothing prints the number of pages, and its change would cost a third pass.
_LATEXMK += ["-file-line-error", "-e", "$hash_calc_ignore_pattern{aux} = 'abspage.last'"]


def _wrap_figure(picture: Path) -> None:
    """TeX's driver copies a PDF as it is, but would compress a PNG again for every document."""
    pixels = pymupdf.Pixmap(picture)
    scale = 72 / pixels.xres
    with pymupdf.open() as document:
        page = document.new_page(width=pixels.width * scale, height=pixels.height * scale)
        page.insert_image(page.rect, pixmap=pymupdf.Pixmap(pixels, 0) if pixels.alpha else pixels)
        content = document.tobytes(deflate=True)
    picture.with_suffix(".pdf").write_bytes(content)


def _typeset(tex: Path) -> list[str]:
    run = subprocess.run(
        [*_LATEXMK, "-g", tex.name],
        cwd=tex.parent,
        env=os.environ | {"max_print_line": "1000"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    faults = log_faults(tex) if tex.with_suffix(".log").exists() else []
    if run.returncode:
        # Half written, they would fail the next run too.
        for suffix in (".aux", ".toc"):
            tex.with_suffix(suffix).unlink(missing_ok=True)
        return faults or [(run.stdout + run.stderr).strip()]
    return faults


def compile_missing(folder: Path) -> bool:
    for picture in (folder / TEX / FIGURES).iterdir():
        if not picture.with_suffix(".pdf").exists():
            _wrap_figure(picture)
    sources = sorted((folder / TEX).glob("*.tex"), key=lambda tex: -tex.stat().st_size)
    missing = [tex for tex in sources if not (folder / f"{tex.stem}.pdf").exists()]
    print(f"compiling {len(missing)} of {len(sources)} documents", flush=True)
    succeeded = True
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {pool.submit(_typeset, tex): tex for tex in missing}
        for count, job in enumerate(as_completed(jobs), start=1):
            tex = jobs[job]
            pdf = tex.with_suffix(".pdf")
            faults = job.result() or page_faults(pdf)
            for fault in faults:
                print(f"{tex}: {fault}", file=sys.stderr, flush=True)
            if faults:
                succeeded = False
            else:
                print(f"[{count}/{len(missing)}] {pdf.replace(folder / pdf.name)}", flush=True)
    return succeeded


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the output of sphinx-build -b pdf")
    sys.exit(not compile_missing(parser.parse_args().folder))
