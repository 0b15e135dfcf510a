"""Runs in a MyST-NB page's kernel, before its first cell."""

import os
import sys

import numpy as np
from IPython.core.interactiveshell import InteractiveShell


def prepare(thalweg_folder: str, dpi: int) -> None:
    sys.path.insert(0, thalweg_folder)
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    shell = InteractiveShell.instance()
    saving = {"bbox_inches": "tight", "dpi": dpi}
    shell.run_line_magic("config", f"InlineBackend.print_figure_kwargs = {saving}")
    # {eval} would show np.float64(0.5), which {glue:text} cannot format either.
    assert shell.display_formatter
    plain = shell.display_formatter.formatters["text/plain"]
    for kind in np.sctypeDict.values():
        if issubclass(kind, np.number | np.bool_):
            plain.for_type(kind, lambda value, printer, cycle: printer.text(str(value)))
