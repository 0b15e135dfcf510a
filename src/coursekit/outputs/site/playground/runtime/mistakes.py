"""A beginner's usual mistakes, each with its cause and its remedy."""

import ast
import difflib
import itertools
import re
import traceback
import unicodedata
import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

import thalweg

_POWER = "En Python, la puissance s’écrit ** et non ^ : écrivez x**2."
_DECIMAL = "Un nombre décimal s’écrit avec un point : 0.5 et non 0,5, qui fait deux nombres."
_PRODUCT = "Python ne sous-entend pas la multiplication : écrivez 2 * x et 2 * (x - 1)."
_ARRAY = "Une liste ne se prête pas au calcul : faites-en un vecteur avec np.array([1.0, 2.0])."
_TOO_SHORT = (
    "Cet indice dépasse la fin du vecteur. Les indices commencent à 0 : avec deux coordonnées, "
    "il n’y a que x[0] et x[1]. Corrigez l’indice, ou donnez un point qui a assez de coordonnées."
)
_COMMA_IN_NUMBER = r"(?<![\w.])\d+,\d"
_STRING_OR_COMMENT = re.compile(r"""\"[^"]*"|'[^']*'|#.*""")


class _Rule(NamedTuple):
    """Applies if `message` is found in the error's message, and `code` in the faulty line."""

    kind: type[BaseException]
    message: str
    advice: str
    code: str = ""


# The first that applies is given. Messages are those of the browser's Python and of the tests'.
_RULES = [
    _Rule(
        IndentationError,
        "expected an indented",
        "Après une ligne qui finit par « : », décalez le bloc de quatre espaces.",
    ),
    _Rule(
        IndentationError,
        "",
        "Vérifiez l’indentation : alignez les lignes d’un même bloc, avec quatre espaces par "
        "niveau et sans tabulation.",
    ),
    _Rule(
        SyntaxError,
        "leading zeros|after dictionary key|follows keyword",
        _DECIMAL,
        _COMMA_IN_NUMBER,
    ),
    _Rule(SyntaxError, "invalid (decimal|imaginary|hexadecimal) literal", _PRODUCT),
    _Rule(
        SyntaxError,
        "never closed|unmatched|does not match",
        "Les parenthèses ou les crochets ne vont pas par paires : ajoutez celui qui manque.",
    ),
    _Rule(
        SyntaxError,
        "unterminated",
        "Ce texte n’est pas refermé. S’il contient une apostrophe, entourez-le de guillemets "
        'droits : "l\'itéré".',
    ),
    _Rule(SyntaxError, "", "« Sinon si » s’écrit elif.", r"^else\s+if\b"),
    _Rule(
        SyntaxError, "", _PRODUCT, r"(?<![\w.])[\d.]+ +(?!(if|else|for|in|is|and|or|not)\b)[a-z]"
    ),
    _Rule(SyntaxError, "expected ':'", "Il manque « : » à la fin de cette ligne : ajoutez-le."),
    _Rule(SyntaxError, "call to 'print'", "print est une fonction : écrivez print(x)."),
    _Rule(
        SyntaxError,
        "assign to function call",
        "Une fonction se définit par def f(x): puis return, et une coordonnée s’écrit x[0].",
    ),
    _Rule(SyntaxError, "'=='", "Pour comparer, écrivez == et non =.", r"^(if|elif|while)\b"),
    _Rule(
        SyntaxError,
        "",
        "lambda est un mot réservé de Python : appelez cette variable lam.",
        r"\blambda\s*[-=*+/,)]",
    ),
    _Rule(SyntaxError, "forgot a comma", "Il manque une virgule ou un opérateur, comme *."),
    _Rule(SyntaxError, "'return' outside", "Décalez ce return : il doit être dans la fonction."),
    _Rule(
        SyntaxError,
        "",
        "Python ne parvient pas à lire cette ligne : vérifiez ses opérateurs, ses virgules et ses "
        "parenthèses.",
    ),
    _Rule(
        UnboundLocalError,
        "",
        "Cette variable est lue avant d’avoir reçu une valeur : donnez-lui-en une plus haut dans "
        "la fonction, ou passez-la en argument.",
    ),
    _Rule(ZeroDivisionError, "", "Le calcul divise par zéro : vérifiez le dénominateur."),
    _Rule(
        OverflowError,
        "C long|int32|int too big",
        "Dans la page, NumPy ne fait pas cette opération sur un entier aussi grand : écrivez-le "
        "en flottant, comme 1e12, ou téléchargez le notebook.",
    ),
    _Rule(OverflowError, "", "Un nombre est devenu trop grand : la suite diverge peut-être."),
    _Rule(RecursionError, "", "Une fonction s’appelle elle-même sans fin."),
    _Rule(MemoryError, "", "Le calcul demande plus de mémoire que la page n’en a."),
    _Rule(EOFError, "", "La page ne lit pas le clavier : écrivez la valeur dans le code."),
    _Rule(TypeError, r"for \^|bitwise_xor", _POWER),
    _Rule(TypeError, r"'(int|float|numpy\.(int|float)\d+)' object is not callable", _PRODUCT),
    _Rule(
        TypeError,
        "'(numpy.ndarray|list|tuple)' object is not callable",
        "Un vecteur n’est pas une fonction : écrivez x[0] pour une coordonnée, et x * (x - 1) "
        "pour un produit.",
    ),
    _Rule(
        TypeError,
        r"positional arguments? but|exactly one argument|return arrays must be",
        _DECIMAL,
        _COMMA_IN_NUMBER,
    ),
    _Rule(
        TypeError,
        r"as a data type|array\(\) takes from",
        "Les valeurs vont entre crochets, comme dans np.array([1, 2]), et une forme entre "
        "parenthèses, comme dans np.zeros((2, 2)).",
    ),
    _Rule(
        TypeError,
        r"missing \d+ required positional",
        "La fonction attend plus d’arguments qu’elle n’en reçoit. Pour l’appeler sur un vecteur, "
        "écrivez def f(x): et lisez les coordonnées dans x[0] et x[1].",
    ),
    _Rule(
        TypeError,
        "positional arguments? but",
        "La fonction reçoit trop d’arguments. Si elle attend un vecteur, écrivez "
        "f(np.array([1.0, 2.0])).",
    ),
    _Rule(
        TypeError,
        r"(minimize|least_squares)\(\) got an unexpected keyword argument '(step|maxiter)'",
        'Les réglages de la méthode vont dans options : écrivez options={"step": 0.1}.',
    ),
    _Rule(
        TypeError,
        "unexpected keyword",
        "La fonction n’a pas de paramètre de ce nom : vérifiez-le dans sa définition.",
    ),
    _Rule(
        TypeError,
        "converted to Python scalars|must be real number, not (list|tuple)",
        "Il faut ici un seul nombre, et non un vecteur. Prenez une coordonnée, comme x[0], ou une "
        "fonction de NumPy : np.exp(x) au lieu de math.exp(x).",
    ),
    _Rule(TypeError, "NoneType", "Une valeur vaut None : il manque sans doute un return."),
    _Rule(
        TypeError,
        "(operand|supported between).*'tuple'|concatenate tuple",
        "Une virgule a fait un couple : écrivez 0.5 pour un nombre décimal, et "
        "np.array([1.0, 2.0]) pour un vecteur.",
    ),
    _Rule(TypeError, "operand.*'list'|multiply sequence|concatenate list", _ARRAY),
    _Rule(
        TypeError,
        "interpreted as an integer|indices must be integers",
        "Il faut ici un entier : écrivez 1000 et non 1e3, n // 2 et non n / 2.",
    ),
    _Rule(
        TypeError,
        r"'(int|float)' object is not subscriptable",
        "Un nombre n’a pas de coordonnées : passez un vecteur, comme np.array([1.0]).",
    ),
    _Rule(
        TypeError,
        r"Cannot cast ufunc .* output from dtype\('float",
        "Ce tableau ne contient que des entiers : créez-le avec des flottants, comme "
        "np.array([1.0, 2.0]).",
    ),
    _Rule(
        TypeError,
        r"from dtype\('int64'\) to dtype\('int32'\)",
        "Dans la page, cette fonction attend des entiers de 32 bits : ajoutez .astype(np.int32).",
    ),
    _Rule(IndexError, "out of (bounds|range)", _TOO_SHORT),
    _Rule(
        IndexError,
        "scalar variable|too many indices",
        "Il y a plus d’indices que de dimensions : retirez-en un, ou passez un vecteur.",
    ),
    _Rule(IndexError, "only integers", "Un indice est un entier : écrivez n // 2 et non n / 2."),
    _Rule(
        ValueError,
        "values to unpack",
        "Le vecteur n’a pas autant de coordonnées qu’il y a de noms à gauche du signe = : "
        "corrigez l’un ou l’autre.",
    ),
    _Rule(
        ValueError,
        "math domain error|expected a (positive|nonnegative|number in range)",
        "La fonction est appelée hors de son domaine : log demande un nombre strictement positif, "
        "et sqrt un nombre positif ou nul. Choisissez un point où elle est définie.",
    ),
    _Rule(
        ValueError,
        "truth value of an array",
        "Un test porte sur tout un vecteur : comparez sa norme, np.linalg.norm(x), ou une "
        "coordonnée.",
    ),
    _Rule(
        ValueError,
        "negative integer powers",
        "NumPy n’élève pas un entier à une puissance négative : écrivez 10.0 au lieu de 10.",
    ),
    _Rule(
        ValueError,
        "broadcast|mismatch|not aligned|inhomogeneous",
        "Ces tableaux ont des formes incompatibles : affichez leur .shape pour les comparer.",
    ),
]

_TYPED_AS = {
    character: plain
    for characters, plain in {
        "−–—‐‑": "-",
        "×·⋅∗": "*",
        "÷⁄∕": "/",
        "‘’′´": "'",
        "“”«»„″": '"',
        "≤⩽": "<=",
        "≥⩾": ">=",
        "≠": "!=",
        "√": "np.sqrt(…)",
        "∞": "np.inf",
        "…": "...",
    }.items()
    for character in characters
}
_IMPORTS = {
    "np": "import numpy as np",
    **{name: f"import {name}" for name in ("numpy", "math", "time", "random", "thalweg")},
    **{name: f"from thalweg import {name}" for name in thalweg.__all__},
}
_SPELLINGS = {
    "ln": "np.log",
    "π": "np.pi",
    "norm": "np.linalg.norm",
    **{word: word.title() for word in ("true", "false", "none")},
    **{name: f"np.{name}" for name in ("pi", "inf", "array", "zeros", "ones", "dot")},
}


def _retype(character: str) -> str:
    name = unicodedata.name(character, "")
    if not character.isprintable():
        remedy = "il est invisible, comme une espace insécable. Retapez les espaces de cette ligne"
    elif character in _TYPED_AS:
        remedy = f"remplacez {character} par {_TYPED_AS[character]}"
    elif "SUPERSCRIPT" in name:
        remedy = f"une puissance s’écrit avec **, donc x**{unicodedata.digit(character, 2)}"
    elif "SUBSCRIPT" in name:
        remedy = "une coordonnée s’écrit entre crochets, et la première est x[0]"
    else:
        remedy = f"retirez {character}, que Python ne connaît pas"
    return f"Un caractère typographique s’est glissé dans le code : {remedy}"


def _define(error: NameError) -> str:
    name = error.name or ""
    if name in _IMPORTS:
        return f"{name} n’est pas importé : ajoutez « {_IMPORTS[name]} » en haut de la cellule."
    if name in _SPELLINGS or isinstance(vars(np).get(name), np.ufunc):
        return f"Python ne connaît pas {name} : écrivez {_SPELLINGS.get(name, f'np.{name}')}."
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    close = difflib.get_close_matches(name, [*frame.f_locals, *frame.f_globals], 1)
    remedy = f"vouliez-vous écrire {close[0]} ?" if close else "donnez-lui d’abord une valeur."
    return f"Ce nom n’est défini ni plus haut dans la cellule, ni dans les précédentes : {remedy}"


def _french_spaces(text: str) -> str:
    return re.sub(r" ([:?»])", "\u00a0\\1", text).replace("« ", "«\u00a0")


def advice(error: BaseException, message: str, line: str) -> str | None:
    """The cause of an error of Python's or NumPy's, and its remedy. `line` is the faulty code."""
    if isinstance(error, SyntaxError) and (point := re.search(r"character.*U\+(\w+)", message)):
        return _french_spaces(_retype(chr(int(point[1], 16))))
    code = _STRING_OR_COMMENT.sub('""', line)
    for rule in _RULES:
        applies = re.search(rule.message, message) and re.search(rule.code, code)
        if isinstance(error, rule.kind) and applies:
            return _french_spaces(rule.advice)
    return _french_spaces(_define(error)) if isinstance(error, NameError) else None


def _splits_a_number(pair: ast.Tuple, lines: list[bytes]) -> bool:
    """Whether one of its commas has digits on both sides, and no space."""
    for left, right in itertools.pairwise(pair.elts):
        line, comma = lines[right.lineno - 1], right.col_offset - 1
        if (left.end_lineno, left.end_col_offset) == (right.lineno, comma) and re.search(
            _COMMA_IN_NUMBER + "$", line[: comma + 2].decode(errors="ignore")
        ):
            return True
    return False


def suspicions(source: str) -> Iterator[tuple[int, str]]:
    """The lines that Python accepts, but that hardly say what was meant: `3^2`, `a = 0,5`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError):  # Running it will say so.
        return
    lines = source.encode().splitlines()
    for node in ast.walk(tree):
        values: list[ast.expr | None] = []
        match node:
            case ast.BinOp(op=ast.BitXor()):
                if any(isinstance(part, ast.Constant) for part in (node.left, node.right)):
                    yield node.lineno, _french_spaces(_POWER)
            case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Div() | ast.Pow()):
                values = [node.left, node.right]
            case ast.Assign(targets=[ast.Name()]) | ast.AugAssign() | ast.Return() | ast.Expr():
                pair = node.value
                bare = isinstance(pair, ast.Tuple) and pair.elts
                if bare and bare[0].col_offset == getattr(pair, "col_offset", None):
                    values = [pair]
        for value in values:
            if isinstance(value, ast.Tuple) and _splits_a_number(value, lines):
                yield value.lineno, _french_spaces(_DECIMAL)
