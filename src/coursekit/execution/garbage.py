"""Has Python look for garbage less often: a build keeps most of what it allocates."""

import gc

from sphinx.application import Sphinx

# At Python's own 700, walking the doctrees again and again takes a sixth of a build.
ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def setup(app: Sphinx) -> None:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
