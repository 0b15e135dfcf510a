"""Les formules écrites comme au tableau : ``x^2``, ``2(x - 1)``, ``x(0)``."""

import builtins
import dis
import re
from itertools import pairwise
from types import TracebackType

_POWER = re.compile(r"bitwise_xor|for \^=?: .*'(numpy\.)?float")
_CALLED = re.compile(r"'(int|float|numpy\.(float64|int\d+|ndarray))' object is not callable")
_PLUMBING = ("PUSH_NULL", "PRECALL", "KW_NAMES", "EXTENDED_ARG")


def misspelt(error: BaseException) -> str | None:
    """La faute de notation qui a levé ``error``, s’il y en a une."""
    if not isinstance(error, TypeError) or error.__traceback__ is None:
        return None
    if _POWER.search(str(error)):
        return "En Python, la puissance s’écrit ** et non ^ : remplacez x^2 par x**2."
    if not (called := _CALLED.fullmatch(str(error))):
        return None
    callee = _callee(error.__traceback__)
    if callee is None or not isinstance(callee.argval, str) or "LOAD" not in callee.opname:
        return (
            "Il manque un signe * devant une parenthèse, que Python prend pour un appel de "
            "fonction : écrivez 2 * (x - 1), et non 2(x - 1)."
        )
    name = callee.argval
    if callee.opname in ("LOAD_ATTR", "LOAD_METHOD") or hasattr(builtins, name):
        return None  # x.size(), ou sum(x) après sum = 0 : ce n’est pas un produit
    if called[1] == "numpy.ndarray":
        return (
            f"{name} est un tableau, pas une fonction. Une coordonnée s’écrit avec des crochets, "
            f"{name}[0], et un produit avec son signe, {name} * (…)."
        )
    return (
        f"{name} est un nombre, pas une fonction. Pour un produit, écrivez {name} * (…) ; "
        f"si une fonction s’appelait {name}, une variable lui a pris son nom."
    )


def _callee(traceback: TracebackType) -> dis.Instruction | None:
    """L’instruction qui a fourni l’objet appelé ; ``None`` s’il est entre parenthèses.

    On lit le code compilé, car le texte d’une fonction tapée dans une console est perdu.
    """
    while traceback.tb_next:
        traceback = traceback.tb_next
    code = traceback.tb_frame.f_code
    *before, call = (i for i in dis.get_instructions(code) if i.offset <= traceback.tb_lasti)

    def start(instruction: dis.Instruction) -> object:
        return instruction.positions and (
            instruction.positions.lineno,
            instruction.positions.col_offset,
        )

    for previous, instruction in reversed(list(pairwise(before))):
        if start(instruction) != start(call):
            continue
        if instruction.opname not in _PLUMBING:
            return instruction
        if "FAST" in previous.opname and isinstance(previous.argval, tuple):
            # Depuis Python 3.13, une seule instruction peut lire deux variables.
            return previous._replace(argval=previous.argval[-1])
    return None
