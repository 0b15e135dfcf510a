"""Montrer les figures à la fin d’un script."""

from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.backends.registry import BackendFilter, backend_registry


def show(prefix: str = "figure") -> None:
    """Affiche les figures ouvertes, comme ``plt.show``.

    Si Matplotlib ne peut pas ouvrir de fenêtre, chacune est enregistrée dans le dossier courant,
    sous le nom ``prefix-nom.png``, et son chemin est affiché.
    """
    if plt.get_backend().lower() not in backend_registry.list_builtin(
        BackendFilter.NON_INTERACTIVE
    ):
        plt.show()
        return
    for number in plt.get_fignums():
        fig = plt.figure(number)
        file = Path(f"{prefix}-{fig.get_label() or number}.png").resolve()
        fig.savefig(file)
        print(f"Faute de fenêtre, la figure est enregistrée dans {file}")
