"""Les erreurs courantes d’un débutant, avec leur cause et leur remède.

Rien de tout cela ne s’exécute tant que la fonction de l’utilisateur ne lève pas d’exception.
"""

from .calls import call, explain
from .keywords import checks_keywords
from .notation import misspelt

__all__ = ["call", "checks_keywords", "explain", "misspelt"]
