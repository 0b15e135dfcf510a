"""Expliquer l’exception que lève une fonction de l’utilisateur.

Le texte d’une exception ne fait que suggérer une cause. Elle n’est annoncée que si un nouvel appel
la confirme : un départ n’est trop court que si la fonction en accepte un plus long.
"""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import french
from ..arrays import Array
from ..values import leaves_domain
from .notation import misspelt
from .replay import Converted, Marked, replay

_QUOTE = "Python dit : "
#: Les exceptions dont on sait refaire une copie du même type, avec un autre texte.
_PLAIN = (TypeError, ValueError, IndexError, OverflowError, ZeroDivisionError)
_ARITY = re.compile(r"missing \d+ required|takes .*positional argument|unexpected keyword")
_INDEX = re.compile(r"index (-?\d+) is out of bounds for axis 0")
_UNPACKING = re.compile(r"values to unpack \(expected (?:at least )?(\d+)")
_SHAPES = re.compile(r"could not be broadcast|mismatch in its core dimension|not aligned")
_LONGEST_START = 1000  # au-delà, l’indice est aberrant : ce n’est pas une variable oubliée
_SHOWN = 6  # coordonnées


@dataclass(frozen=True)
class _Failure:
    error: Exception
    name: str
    function: Callable[..., Any]
    x: Array
    args: Sequence[Any]
    kwargs: Mapping[str, Any]

    def at(self, x: Any) -> BaseException | None:
        return replay(lambda x: self.function(x, *self.args, **self.kwargs), x)

    def with_size(self, size: int) -> BaseException | None:
        """L’échec avec un départ de cette taille ; sortir du domaine n’en est pas un."""
        error = self.at(np.resize(self.x, size))
        return None if isinstance(error, Exception) and leaves_domain(error) else error

    def recurs(self) -> bool:
        """Faux si l’erreur tient à un état de la fonction, plutôt qu’à son argument."""
        return repr(self.at(self.x)) == repr(self.error)


def call(
    name: str,
    function: Callable[..., Any],
    x: Array,
    args: Sequence[Any] = (),
    kwargs: Mapping[str, Any] | None = None,
) -> Any:
    """``function(x, *args, **kwargs)`` sur une copie de x, en expliquant son échec éventuel."""
    if not callable(function):
        raise TypeError(f"{name} doit être une fonction : passez f, et non sa valeur f(x).")
    try:
        return function(x.copy(), *args, **(kwargs or {}))
    except Exception as error:
        explain(error, name, function, x, args, kwargs)
        raise


def explain(
    error: Exception,
    name: str,
    function: Callable[..., Any],
    x: Array,
    args: Sequence[Any] = (),
    kwargs: Mapping[str, Any] | None = None,
) -> None:
    """Si la cause de ``error`` est connue, lève une exception du même type qui la donne.

    Elle garde le texte de l’originale, que lit ``leaves_domain``, et sa pile d’appels.
    """
    if type(error) not in _PLAIN or _QUOTE in str(error):
        return
    failure = _Failure(error, name, function, x, args, kwargs or {})
    for rule in (_arguments, _notation, _whole_vector, _coordinates, _shapes, _domain):
        if advice := rule(failure):
            explained = type(error)(f"{advice}\n{_QUOTE}{error}")
            raise explained.with_traceback(error.__traceback__) from error


def _arguments(failure: _Failure) -> str | None:
    name, args = failure.name, failure.args
    if not (isinstance(failure.error, TypeError) and _ARITY.search(str(failure.error))):
        return None
    try:
        signature = inspect.signature(failure.function)
    except ValueError:  # une fonction compilée n’annonce pas ses paramètres
        return None
    try:
        signature.bind(failure.x, *args, **failure.kwargs)
    except TypeError:
        pass
    else:
        return None  # l’appel fautif est à l’intérieur de la fonction
    positional = [p for p in signature.parameters.values() if p.kind <= p.POSITIONAL_OR_KEYWORD]
    required = [p.name for p in positional if p.default is p.empty and p.name not in failure.kwargs]
    listed = ", ".join(required)
    if name == "batch_jac":
        return "batch_jac reçoit le point et les indices du lot : def batch_jac(x, indices)."
    if not positional:
        return f"{name} reçoit le point en argument : écrivez def f(x), et non def f()."
    if len(required) > 1 and not args:
        return (
            f"{name} attend {len(required)} arguments ({listed}), mais toutes les variables "
            f"arrivent dans un seul vecteur. Écrivez def f(v), puis {listed} = v à la première "
            "ligne. Une donnée fixe, elle, se passe par args ou par une fonction lambda."
        )
    if len(required) > 1 + len(args):
        return (
            f"{name} attend {len(required)} arguments ({listed}), et en reçoit {1 + len(args)} : "
            "le vecteur des variables, puis le contenu de args. Complétez le tuple args."
        )
    if len(positional) < 1 + len(args):
        return (
            f"{name} reçoit x, puis le contenu de args, et n’a pas assez de paramètres pour "
            "cela. Ajoutez-les, même s’ils ne servent pas. Si vous ne pensiez pas donner args, "
            "nommez vos arguments (jac=…, method=…), et mettez tout le départ dans une liste."
        )
    return None


def _notation(failure: _Failure) -> str | None:
    advice = misspelt(failure.error)
    return advice and f"{failure.name} contient une faute de notation. {advice}"


def _whole_vector(failure: _Failure) -> str | None:
    name, said = failure.name, str(failure.error)
    if "converted to Python scalars" in said:
        advice = (
            f"{name} donne un tableau à une fonction qui n’accepte qu’un nombre, comme math.exp "
            "ou float : x est un vecteur, même s’il n’y a qu’une variable. Prenez une "
            "coordonnée, math.exp(x[0]), ou la fonction de NumPy, np.exp(x)."
        )
    elif "truth value of an array" in said:
        advice = (
            f"{name} teste tout un vecteur à la fois, comme dans if x > 0 ou max(x, 0). Testez "
            "une coordonnée, x[0] > 0, ou toutes, np.all(x > 0) ; terme à terme, utilisez "
            "np.where ou np.maximum."
        )
    else:
        return None
    return advice if isinstance(failure.at(failure.x.view(Marked)), Converted) else None


def _size_asked(error: BaseException | None) -> int | None:
    if found := _INDEX.search(str(error)):
        return max(int(found[1]) + 1, -int(found[1]))
    return int(found[1]) if (found := _UNPACKING.search(str(error))) else None


def _count(size: int) -> str:
    return f"{size} coordonnée{'s' * (size > 1)}"


def _coordinates(failure: _Failure) -> str | None:
    """``x[2]`` ou ``a, b = x``, avec un départ d’une autre taille."""
    n, size = failure.x.size, _size_asked(failure.error)
    if size is None or failure.x.ndim != 1 or not failure.recurs():
        return None
    tried = {n}
    # Un très long départ distingue x[2], qui finit par exister, de x[len(x)], qui fuit toujours.
    if isinstance(failure.error, IndexError) and _size_asked(failure.with_size(_LONGEST_START)):
        return None
    while size is not None and size not in tried and size <= _LONGEST_START:
        tried.add(size)
        if (error := failure.with_size(size)) is None:
            indices = " Si c’est l’indice qui est faux, souvenez-vous que le premier est 0."
            return (
                f"{failure.name} lit {_count(size)}, mais le point de départ en a {n}. Le départ "
                "doit donner une valeur par variable, ni plus ni moins."
            ) + indices * isinstance(failure.error, IndexError)
        size = _size_asked(error)
    return None


def _shapes(failure: _Failure) -> str | None:
    """``x - a`` ou ``A @ x``, où la taille de l’autre tableau ne dépend pas de celle de x."""

    def sizes(error: BaseException | None) -> set[int]:
        said = str(error) if _SHAPES.search(str(error)) else ""
        return {int(size) for size in re.findall(r"(?<!dim )(?<!operand )\b\d+\b", said)}

    n, named = failure.x.size, sizes(failure.error)
    if n not in named or failure.x.ndim != 1 or max(named) > _LONGEST_START:
        return None
    for size in sorted(named & sizes(failure.with_size(2 * max(named) + 1)) - {0, 1, n}):
        if failure.with_size(size) is None:
            return (
                f"{failure.name} combine x, qui a {_count(n)}, avec un tableau qui en demande "
                f"{size}. Corrigez la taille du départ ou celle du tableau ; si la formule ne "
                "porte que sur une coordonnée, écrivez x[0]."
            )
    return None


def _domain(failure: _Failure) -> str | None:
    """Les fonctions de math acceptent NaN : si l’erreur disparaît avec lui, elle tient à x."""
    error, x = failure.error, failure.x
    if not leaves_domain(error) or failure.at(np.full_like(x, np.nan)) or not failure.recurs():
        return None
    if isinstance(error, OverflowError):
        cause = "un calcul, comme math.exp, dépasse le plus grand nombre de la machine"
    elif isinstance(error, ZeroDivisionError):
        cause = "un dénominateur y est nul"
    else:
        cause = "une fonction comme math.log ou math.sqrt reçoit un nombre hors de son domaine"
    shown = french.point(x.ravel()[:_SHOWN]) + " …" * (x.size > _SHOWN)
    return (
        f"{failure.name} ne peut pas être calculée en x = {shown} : {cause}. Choisissez un point "
        "de départ dans son domaine ; s’il devrait y être, vérifiez la formule."
    )
