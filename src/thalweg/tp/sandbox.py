"""Exécute le code d’un étudiant sans se laisser bloquer ni interrompre par lui.

On compte les instructions plutôt que le temps : un navigateur n’offre ni fil d’exécution ni
signal, et le verdict ne dépend pas de la machine. Ce n’est pas une barrière de sécurité.
"""

import contextlib
import dis
import inspect
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any

import numpy as np

from ..advice import misspelt
from .adapters import Function
from .cases import Case
from .report import Mistake

BUDGET = 300_000  # en instructions de Python, pour un essai
SHORT_BUDGET = 20_000  # pour une fonction qui a déjà bouclé : inutile de l’attendre à chaque essai
PER_ITERATE = 3000  # en plus, pour chaque itéré d’un essai long

_ADVICE: dict[type[BaseException], str] = {
    NameError: "Un nom est mal écrit, ou n’a pas encore reçu de valeur.",
    ZeroDivisionError: "Un dénominateur est nul.",
    IndexError: "Un indice sort du tableau ; le premier est 0.",
    RecursionError: "La fonction s’appelle elle-même sans fin.",
    OverflowError: "Un calcul déborde. Là où math.exp échoue, np.exp renvoie l’infini.",
}
# Il n’y a que trois types d’exception pour tout cela : seul leur texte les distingue.
_BY_TEXT = {
    "truth value of an array": "Un tableau est utilisé là où il faut un seul nombre. Le produit "
    "scalaire s’écrit @, et non * ; terme à terme, max et min s’écrivent np.maximum et np.minimum.",
    "armijo() missing 1 required positional argument": "Votre armijo du TP 1 attend la constante "
    "c : écrivez armijo(f, x, d, 0.0001).",
    "'Written' object": "L’objet f s’utilise ainsi : f(x), f.grad(x), f.hess(x).",
    "inhomogeneous": "Les lignes d’un tableau n’ont pas toutes la même longueur.",
    "Cannot cast ufunc": "Un tableau d’entiers ne peut pas recevoir des décimaux : partez de "
    "np.zeros.",
    "converted to Python scalars": "Les fonctions du module math ne prennent qu’un nombre. "
    "Pour un tableau, utilisez celles de NumPy.",
    "could not be broadcast": "Deux tableaux n’ont pas des tailles compatibles. Votre fonction "
    "doit convenir en toute dimension.",
    "mismatch in its core dimension": "Les tailles ne permettent pas ce produit @. Manque-t-il "
    "une transposée ? Votre fonction convient-elle en toute dimension ?",
}


class _Runaway(BaseException):
    """Hors d’``Exception``, pour traverser un ``except Exception`` de l’étudiant."""


def _is_students(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    if package == "thalweg" or (package != "__main__" and package in sys.stdlib_module_names):
        return False
    return "-packages" not in frame.f_code.co_filename


@contextlib.contextmanager
def _limited(budget: int) -> Iterator[None]:
    spent = 0

    def on_step(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal spent
        spent += 1 if event == "opcode" else 10
        if spent > budget:
            frame.f_trace_opcodes = True  # depuis Python 3.12, n’agit que sur un cadre déjà suivi
            # De préférence au saut qui referme la boucle : un « except: » nu ne le couvre pas.
            looping = "BACKWARD" in dis.opname[frame.f_code.co_code[frame.f_lasti]]
            if looping or spent > 2 * budget:
                raise _Runaway
        return on_step

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal spent
        if frame.f_code is Function.__call__.__code__:
            spent += 50  # une seule ligne peut lancer toute une recherche linéaire
            if spent > 2 * budget:
                raise _Runaway
        if not _is_students(frame):
            return None
        frame.f_trace_opcodes = True  # « while True: pass » ne change jamais de ligne
        return on_step

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


def _frames(error: BaseException) -> list[tuple[FrameType, int]]:
    return [item for item in traceback.walk_tb(error.__traceback__) if _is_students(item[0])]


def _invite(error: NotImplementedError) -> str:
    """La fonction inachevée peut être celle d’une question précédente."""
    frames = _frames(error)
    if not frames:
        return "Écrivez votre code à la place des points de suspension."
    return (
        f"Dans {frames[-1][0].f_code.co_name}, remplacez la ligne\n  raise NotImplementedError\n"
        "par votre code, puis relancez cette cellule."
    )


def _where(error: BaseException) -> str:
    frames = _frames(error)
    if not frames:
        return ""
    frame, line = frames[-1]
    source = linecache.getline(frame.f_code.co_filename, line).strip()
    name = frame.f_code.co_name
    if name.startswith("<"):  # une compréhension ou une lambda : nommons ce qui la contient
        name = frame.f_code.co_qualname.partition(".")[0]
    return f"\nDans {name}, ligne {line}" + (f" :\n  {source}" if source else ".")


def _explain(error: BaseException) -> str:
    advice = next((text for kind, text in _ADVICE.items() if isinstance(error, kind)), "")
    advice = next((text for sign, text in _BY_TEXT.items() if sign in str(error)), advice)
    said = f"Python dit : {type(error).__name__}: {error}"
    return f"Votre code lève une exception. {misspelt(error) or advice}{_where(error)}\n{said}"


def _check_signature(function: Callable[..., Any], names: Sequence[str]) -> None:
    try:
        signature = inspect.signature(function)
    except ValueError:
        return  # une fonction compilée n’annonce pas ses paramètres
    message = f"La fonction doit accepter, dans cet ordre : {', '.join(names)}."
    try:
        signature.bind(*names)
    except TypeError:
        raise Mistake("signature", message) from None
    own = list(signature.parameters)[: len(names)]
    if own != names and sorted(own) == sorted(names):
        raise Mistake("signature", message)


def call(
    function: Callable[..., Any], case: Case, read: Callable[[Any], Any], budget: int = BUDGET
) -> Any:
    """``read(function(*arguments))`` sur des copies ; tout incident devient une ``Mistake``."""
    _check_signature(function, list(case.arguments))
    arrays = {k: v for k, v in case.arguments.items() if isinstance(v, np.ndarray | list)}
    given = case.arguments | {k: v.copy() for k, v in arrays.items()}
    try:
        with warnings.catch_warnings(), _limited(budget + PER_ITERATE * case.count):
            warnings.simplefilter("ignore")
            answer = function(*given.values())
            if answer is None:
                raise Mistake(
                    "nothing",
                    "La fonction se termine sans rien renvoyer. Manque-t-il return (yield, pour "
                    f"une méthode), ou est-il dans un if ou une boucle qu’elle évite ?\n{case}",
                )
            answer = read(answer)
    except Mistake:
        raise
    except NotImplementedError as error:
        raise Mistake("unfinished", _invite(error)) from None
    except _Runaway as error:
        question = "Sa condition peut-elle changer d’un tour à l’autre ?"
        if inspect.isgeneratorfunction(function):
            question = f"yield est-il bien dans la boucle ? {question}"
        raise Mistake(
            "runaway",
            "Une boucle semble ne jamais finir : elle a été interrompue. "
            f"{question}{_where(error)}\n{case}",
        ) from None
    except (Exception, SystemExit) as error:
        raise Mistake("exception", f"{_explain(error)}\n{case}") from None
    for name, value in arrays.items():
        if not np.array_equal(value, given[name]):
            raise Mistake(
                "in-place",
                f"{name} est modifié en place : celui qui appelle votre fonction perd son "
                f"tableau. « {name} -= … », « {name}[i] = … » ou « {name}.sort() » écrivent "
                f"dedans ; créez-en un nouveau, par {name} = ….",
            )
    return answer
