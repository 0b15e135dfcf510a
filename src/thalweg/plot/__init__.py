"""Les figures du cours : lignes de niveau, trajectoires, courbes de convergence.

Seul ce module a besoin de Matplotlib, qui s’installe par ``python -m pip install matplotlib``.
"""

try:
    import matplotlib  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "thalweg.plot a besoin de Matplotlib : installez-le par « pip install matplotlib ».",
        name="matplotlib",
    ) from error

from thalweg.plot.curves import compare, convergence
from thalweg.plot.display import show
from thalweg.plot.layout import figure, legend
from thalweg.plot.maps import contours, path
from thalweg.plot.styles import INK, MUTED, PALETTE, color, style

__all__ = [
    "INK",
    "MUTED",
    "PALETTE",
    "color",
    "compare",
    "contours",
    "convergence",
    "figure",
    "legend",
    "path",
    "show",
    "style",
]
