from dataclasses import dataclass
from typing import Literal

Kind = Literal["refuted", "changed", "unchecked"]


@dataclass(frozen=True)
class Fault:
    """Something on a page is false, differs from what was pinned, or escapes its check."""

    location: str
    kind: Kind
    message: str
