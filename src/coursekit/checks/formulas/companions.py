"""A page's companion, docs/checks/<page>.py: the checks that give its passages their instances."""

import runpy
import sys
import traceback
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from coursekit.checks.faults import Fault, Kind
from coursekit.checks.formulas.findings import Findings, gather
from coursekit.checks.formulas.passages import Passage, plain
from coursekit.checks.formulas.reading import Text
from coursekit.paths import CHECKS, companion_file

INSTANCES = 24


@dataclass(frozen=True)
class Check:
    anchor: str
    function: Callable[[Text], None]
    instances: int

    @property
    def location(self) -> str:
        return f"{self.function.__code__.co_filename}:{self.function.__code__.co_firstlineno}"

    def find(self, passages: list[Passage]) -> Passage:
        found = [p for p in passages if p.label == self.anchor]
        found = found or [p for p in passages if plain(self.anchor) in p.prose]
        if len(found) != 1:
            raise LookupError(f"{len(found)} passages are labelled or say {self.anchor!r}")
        return found[0]

    def run(self, passage: Passage) -> Findings:
        readings = []
        try:
            with np.errstate(all="ignore"):
                for instance in range(self.instances):
                    text = Text(passage, [zlib.crc32(self.anchor.encode()), instance])
                    self.function(text)
                    text.read(len(passage.prose) + 1)
                    readings.append(text.reading)
                    if not text.is_random:
                        break
                return gather(passage, readings)
        except Exception as error:
            return Findings(faults=[self._crash(error, passage)])

    def _crash(self, error: Exception, passage: Passage) -> Fault:
        file = self.function.__code__.co_filename
        frame = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == file][-1:]
        where = f"{file}:{frame[0].lineno}: {frame[0].line}" if frame else self.location
        kind: Kind = "refuted" if isinstance(error, AssertionError) else "unchecked"
        return Fault(passage.location, kind, f"its check stopped on {error!r} at {where}")


def passage(anchor: str, instances: int = INSTANCES) -> Callable[[Callable[[Text], None]], Check]:
    """Check the passage that has this label, or else the only one whose prose has these words."""
    return lambda function: Check(anchor, function, instances)


def load(srcdir: Path, docname: str) -> list[Check]:
    """Companions import their shared families from the folder that holds them all."""
    file, folder = companion_file(srcdir, docname, ".py"), str(srcdir / CHECKS)
    if not file.exists():
        return []
    if folder not in sys.path:
        sys.path.append(folder)
    return [value for value in runpy.run_path(str(file)).values() if isinstance(value, Check)]
