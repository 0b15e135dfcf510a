"""A script's downloads hold the data that it reads: readers have no repository."""

import base64
from pathlib import Path

from coursekit.execution.script_results import Results

_UNPACK = """def _unpack(files):
    from base64 import b64decode
    from pathlib import Path

    for name, encoded in files.items():
        file, content = Path(name), b64decode(encoded)
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        elif file.read_bytes() != content:
            print(f"{name} diffère du fichier du cours : supprimez-le pour retrouver celui-ci.")
"""


def files_beside(results: Results) -> dict[str, Path]:
    """The data in the script's folder or under it, by the names that the script gives them."""
    folder = results.script.parent
    return {
        file.relative_to(folder).as_posix(): file
        for file in results.data_files()
        if file.is_relative_to(folder)
    }


def unpacking_code(results: Results, in_notebook: bool = False) -> str:
    """To run before the script's own code. It never overwrites a reader's file."""
    lines = []
    if files := files_beside(results):
        encoded = {name: base64.b64encode(f.read_bytes()).decode() for name, f in files.items()}
        lines += [
            f"# Écrit dans le dossier courant les données de l’exemple : {', '.join(files)}.",
            f"_files = {encoded!r}\n\n\n{_UNPACK}\n\n_unpack(_files)",
        ]
    if in_notebook and b"__file__" in results.script.read_bytes():
        lines.append(f"__file__ = {results.script.name!r}  # Un notebook ne le définit pas.")
    return "\n".join(lines)
