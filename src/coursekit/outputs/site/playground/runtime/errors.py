"""Tells the reader what went wrong, in the terms of the code on the page."""

import dis
import linecache
import re
import traceback

from .mistakes import advice

_FILE = re.compile(r"<cellule (\d+)>")
_FRAMES_SHOWN = 3
_MOST_MESSAGE, _MOST_CODE = 2000, 200


def file_name(index: int) -> str:
    return f"<cellule {index + 1}>"


def place(file: str, line: int | None, current: int) -> str | None:
    """« ligne 3 », if the file is one of the page's cells."""
    cell = _FILE.fullmatch(file)
    if cell is None:
        return None
    return f"ligne {line or 1}" + (
        "" if file == file_name(current) else f" de la cellule {cell[1]}"
    )


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def _is_from_thalweg(error: BaseException) -> bool:
    """Whether thalweg wrote the message, which then gives its own cause and remedy in French."""
    step = error.__traceback__
    while step:
        frame = step.tb_frame
        raises = dis.opname[frame.f_code.co_code[step.tb_lasti]] == "RAISE_VARARGS"
        if raises and frame.f_globals.get("__name__", "").startswith("thalweg."):
            return True
        step = step.tb_next
    return False


def _readers_lines(error: BaseException) -> list[tuple[str, int]]:
    """Innermost first. When thalweg rewords an error, the faulty line may be in its cause."""
    frames = [(frame.f_code.co_filename, n) for frame, n in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno or 1))
    own = [frame for frame in reversed(frames) if _FILE.fullmatch(frame[0])]
    if error.__cause__ is not None and _is_from_thalweg(error):
        own = _readers_lines(error.__cause__) + own
    return list(dict.fromkeys(own))


def _last_lines(error: BaseException, code: str) -> list[str]:
    if isinstance(error, ModuleNotFoundError):
        return [
            f"Le module « {error.name} » n’existe pas dans la page, qui n’a que NumPy, thalweg et "
            "la bibliothèque standard. Pour les autres, téléchargez le notebook."
        ]
    message = _shortened(error.msg if isinstance(error, SyntaxError) else str(error), _MOST_MESSAGE)
    remedy = None if _is_from_thalweg(error) else advice(error, message, code)
    return [type(error).__name__ + (f" : {message}" if message else ""), *filter(None, [remedy])]


def explain(error: BaseException, current: int) -> str:
    """The reader's own lines, innermost first, then the message."""
    own = _readers_lines(error)[:_FRAMES_SHOWN]
    codes = [linecache.getline(file, line).strip() for file, line in own]
    lines: list[str] = []
    for (file, line), code in zip(own, codes, strict=True):
        opening = "appelée depuis la" if lines else "Erreur à la"
        lines += [
            f"{opening} {place(file, line, current)} :",
            f"    {_shortened(code, _MOST_CODE)}",
        ]
    return "\n".join([*lines, *_last_lines(error, codes[0] if codes else "")])
