"""Ce que le vérificateur répond."""

import re
import textwrap
from dataclasses import dataclass

import numpy as np

from .. import french
from ..arrays import Array

WIDTH = 44  # ce que montre un téléphone


class Mistake(Exception):
    """Met fin aux essais. ``message`` a un paragraphe par ligne."""

    def __init__(self, keys: str | tuple[str, ...], message: str) -> None:
        super().__init__(message)
        self.keys = (keys,) if isinstance(keys, str) else keys
        self.message = message


@dataclass(frozen=True, repr=False)
class Report:
    """Le résultat des essais. ``mistakes`` nomme les erreurs, ``message`` les explique."""

    name: str
    mistakes: tuple[str, ...] = ()
    message: str = "Tous les essais sont réussis."

    @property
    def ok(self) -> bool:
        """Vrai si la fonction est acceptée."""
        return not self.mistakes

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        if self.mistakes == ("unfinished",):
            lines = [f"{self.name} : à vous de jouer."]
        else:
            lines = [f"{self.name} : {'acceptée' if self.ok else 'à revoir'}."]
        for paragraph in self.message.splitlines():
            if paragraph.startswith(" "):  # du code ou des nombres, à garder tels quels
                lines.append(paragraph)
            else:
                bound = re.sub(r" (?=[:;?!»])|(?<=«) ", french.SPACE, paragraph)
                lines += textwrap.wrap(bound, WIDTH, break_on_hyphens=False)
        return "\n".join(lines)


def _without_dust(value: Array) -> Array:
    """Un zéro aux arrondis près s’affiche 0."""
    scale = np.max(np.abs(value), initial=0, where=np.isfinite(value))
    return np.where(np.abs(value) < 1e-14 * scale, 0.0, value)


def contrast(expected: Array, got: Array) -> str:
    """Deux valeurs l’une sous l’autre, avec assez de chiffres pour les distinguer."""
    expected, got = _without_dust(expected), _without_dust(got)
    for spec in (".4g", ".8g", ".13g"):
        shown = [
            f"\n{'':12}".join(french.point(row, spec) for row in np.atleast_2d(value))
            for value in (expected, got)
        ]
        if shown[0] != shown[1]:
            break
    return f"  attendu : {shown[0]}\n  obtenu  : {shown[1]}"
