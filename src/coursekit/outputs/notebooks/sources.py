"""A cell's code, as it runs on a reader's computer."""

import re

from coursekit.markup.jupyter_cells import as_python
from coursekit.outputs.wheel import imported_packages

_GLUE_IMPORT = re.compile(r"^from myst_nb import glue\b.*$", re.MULTILINE)
# MyST-NB would bring all of Sphinx with it.
_GLUE = '''def glue(name, value, display=True):
    """Sur le site, reporte la valeur dans le texte."""
    import IPython.display

    if display:
        IPython.display.display(value)
'''


def downloadable(code: str) -> str:
    return _GLUE_IMPORT.sub(_GLUE, code)


def needed_packages(code: str) -> set[str]:
    """Besides IPython, which is the kernel itself."""
    return imported_packages([as_python(code)]) - {"IPython"}
