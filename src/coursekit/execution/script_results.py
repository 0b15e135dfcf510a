"""What a gallery script's run leaves beside its page: its variables, and what it read."""

import hashlib
import json
import pickle
from pathlib import Path
from typing import Any

import cloudpickle

from coursekit.paths import script_page


class Variables:
    """A script's variables, as attributes."""

    def __init__(self, script: Path, values: dict[str, Any], lost: dict[str, str]) -> None:
        vars(self).update(values)
        self.__script, self.__lost = script, lost

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in self.__lost:
            raise AttributeError(
                f"{name!r} cannot outlive {self.__script.name} ({self.__lost[name]}): "
                "keep what the page needs in another variable"
            )
        raise AttributeError(f"{self.__script.name} has no variable {name!r}")


def _pickled(values: dict[str, Any]) -> bytes:
    """In one piece, so that variables which share an object still do."""
    try:
        return cloudpickle.dumps((values, {}))
    except Exception:  # An open file or a generator, say; each type raises what it likes.
        lost = {}
        for name, value in values.items():
            try:
                cloudpickle.dumps(value)
            except Exception as error:
                lost[name] = str(error)
        return cloudpickle.dumps(({k: v for k, v in values.items() if k not in lost}, lost))


def _fingerprint(path: Path) -> str:
    """Of a file's bytes, of the names of the data in a folder, or of nothing being there."""
    if path.is_dir():
        names = (entry.name for entry in path.iterdir() if entry.suffix != ".py")
        return " ".join(sorted(name for name in names if not name.startswith((".", "__"))))
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else ""


class Results:
    """They exist only if the script's last run succeeded."""

    def __init__(self, srcdir: Path, script: Path) -> None:
        self.script = script
        self._repository = Path(srcdir).parent
        page = Path(srcdir, script_page(script))
        self._variables = page.with_name(f"{page.name}.variables.pickle")
        self._record = page.with_name(f"{page.name}.read.json")
        self._checksum = page.with_name(f"{page.name}.py.md5")  # sphinx-gallery's.

    def save(self, namespace: dict[str, Any], read: list[Path], code_digest: str) -> None:
        values = {name: value for name, value in namespace.items() if not name.startswith("__")}
        self._variables.write_bytes(_pickled(values))
        files = {
            path.relative_to(self._repository).as_posix(): _fingerprint(path)
            for path in (self.script, *read)
        }
        unfinished = self._record.with_suffix(".new")
        unfinished.write_text(json.dumps({"code": code_digest, "files": files}))
        unfinished.replace(self._record)

    def discard(self) -> None:
        """sphinx-gallery then runs the script again."""
        for file in (self._record, self._variables, self._checksum):
            file.unlink(missing_ok=True)

    def are_current(self, code_digest: str) -> bool:
        if not all(file.exists() for file in (self._record, self._variables, self._checksum)):
            return False
        record = json.loads(self._record.read_text())
        return record["code"] == code_digest and all(
            _fingerprint(self._repository / name) == fingerprint
            for name, fingerprint in record["files"].items()
        )

    def data_files(self) -> list[Path]:
        names = json.loads(self._record.read_text())["files"] if self._record.exists() else ()
        paths = (self._repository / name for name in names)
        return [path for path in paths if path != self.script and path.is_file()]

    def variables(self) -> Variables:
        """A copy of its own for each caller: no page sees what another did to them."""
        if not self._record.exists():
            raise RuntimeError(f"{self.script.name} did not run to its end")
        return Variables(self.script, *pickle.loads(self._variables.read_bytes()))
