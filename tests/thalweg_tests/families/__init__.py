"""Seeded families of problems whose minimisers are known without thalweg.

A minimiser is planted through its optimality conditions, or comes from a closed form, an SVD or
SciPy. `build(name, seed)` replays a problem. Shared by the tests and the benchmarks.
"""

from . import decoys, fits, hard_limits, kinks, limited, noise, smooth
from .core import FAMILIES, Problem, build, complex_step, names

__all__ = [
    "FAMILIES",
    "Problem",
    "build",
    "complex_step",
    "decoys",
    "fits",
    "hard_limits",
    "kinks",
    "limited",
    "names",
    "noise",
    "smooth",
]
