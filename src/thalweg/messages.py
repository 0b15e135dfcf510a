"""Ce que le pilote et le verdict disent : ce qui s’est passé, puis ce qu’il faut essayer."""

CONVERGED = "Minimum local : aucun point voisin n’est sensiblement plus bas."
TOLERANCE_MET = "La tolérance est atteinte, près d’un minimum local."
NEAR_MINIMUM = "Le point est tout près d’un minimum local."
NOT_UNIQUE = " Dans la zone sondée, f ne détermine pas {names} : c’est une vallée ou un plateau."
UNMOVED = " Le calcul n’a pas déplacé {names} : si f devait en dépendre, partez d’ailleurs."
NOISY = " Le bruit de f, d’environ {noise}, limite la précision."
RAISED = " En un point sondé, votre fonction a levé {error} ; il a compté comme hors du domaine."
REPLACED = " {name} ne traite pas ces limites : {other} l’a remplacée."

BUDGET = (
    "Les {maxiter} itérations permises sont faites, sans convergence. Augmentez maxiter, mettez "
    "les variables à la même échelle, ou changez de pas ou de méthode."
)
NO_MORE_CALLS = (
    "Les {n} appels permis sont faits avant la fin du verdict ; x est le meilleur itéré. "
    "Augmentez maxfev, ou fournissez jac."
)
INTERRUPTED = "Le calcul a été interrompu ; x est le meilleur itéré. Repartez de x pour continuer."
STOPPED = "callback a arrêté le calcul ; x est le meilleur itéré."
CYCLING = (
    "Les itérés repassent par les mêmes {period} points sans converger. Réduisez le pas ou "
    "l’inertie, ou retirez l’option step."
)
EXPLODED = (
    "Les itérés divergent : f augmente sans fin. Réduisez le pas, ou retirez l’option step pour "
    "qu’il soit choisi à chaque itération."
)
UNBOUNDED = (
    "f baisse sans fin, ou à mesure que x s’éloigne : elle ne semble pas avoir de minimum de ce "
    "côté. Vérifiez son signe, ajoutez une régularisation ou des bornes, ou partez d’ailleurs."
)
ASYMPTOTE = (
    "f s’aplatit vers une asymptote dans la direction de {names} : le gradient s’éteint sans qu’un "
    "minimum soit atteint. Ajoutez une régularisation ou des bornes, ou partez d’ailleurs."
)
NOT_STATIONARY = (
    "x n’est pas un minimum : f baisse encore d’au moins {drop}. Repartez de x avec les réglages "
    "par défaut, et mettez les variables à la même échelle."
)
NO_PROGRESS = (
    "x ne progresse plus, alors que f peut encore baisser d’au moins {drop}. Changez de pas ou de "
    "méthode, mettez les variables à la même échelle, et vérifiez que f est lisse."
)
TOLERANCE_TOO_LOOSE = (
    "La tolérance est atteinte, mais loin d’un minimum : f baisse encore d’au moins {drop}. "
    "Diminuez tol, ou retirez-la."
)
TOLERANCE_TOO_TIGHT = (
    "x est un minimum à la précision du calcul, mais le critère d’arrêt reste à {measure} et ne "
    "peut pas passer sous la tolérance. Augmentez tol, ou retirez-la."
)
SADDLE = (
    "Le gradient s’annule presque, mais f baisse dans une direction : c’est un point selle, un "
    "maximum ou un palier. Repartez d’un point voisin, pris au hasard."
)
START_OUTSIDE = "f ou une contrainte n’est pas finie au départ. Choisissez x0 dans leur domaine."
POINT_OUTSIDE = "f vaut {value} en ce point, qui est hors de son domaine. Repartez d’un autre."
RESULT_NOT_FINITE = (
    "Le solveur a rendu un point qui n’est pas fini : il a divergé. Vérifiez que f a un minimum, "
    "et que jac est son gradient."
)
LEFT_DOMAIN = (
    "L’itéré {k} sort du domaine : f n’y est pas finie. Réduisez le pas, choisissez "
    'step="armijo", ou donnez le domaine par bounds.'
)
EDGE = (
    "f cesse d’être définie tout près de x, dans la direction de {names}. Décrivez ce bord par "
    "bounds ou constraints, ou changez de variable."
)
GRADIENT_NOT_FINITE = (
    "f est finie, mais pas son gradient. Vérifiez jac, ou partez d’un point où f est dérivable."
)
WRONG_GRADIENT = (
    "{} contredit sa fonction : sur un petit pas, il annonce une variation de {}, et elle varie de "
    "{}. Corrigez-le, ou retirez-le pour utiliser des différences finies."
)
INFEASIBLE = (
    "Aucun point admissible n’a été trouvé, même depuis d’autres départs. Vérifiez les contraintes "
    'et leur sens : "ineq" signifie fun(x) ≥ 0.'
)
VIOLATED = (
    "x viole les bornes ou les contraintes, alors qu’il existe des points admissibles : resserrez "
    "la tolérance, ou changez de départ ou de méthode."
)
OSCILLATING = (
    "Les {maxiter} itérations permises sont faites, et f ne cesse de monter et de descendre. "
    "Réduisez le pas ou l’inertie, ou retirez l’option step."
)

# Ce que dit le verdict quand il ne sait pas

PLATEAU = (
    "f est constante autour de x dans la direction de {names} : rien ne distingue ce plateau d’un "
    "minimum. Vérifiez que f en dépend, retirez-lui une grande constante, ou partez d’ailleurs."
)
ONE_SIDED = (
    "Dans la direction de {names}, f monte d’un côté et reste plate de l’autre : ce peut être un "
    "plateau ou une asymptote. Bornez cette variable, ou partez d’ailleurs."
)
DROWNED = (
    "Dans la direction de {names}, les variations de f se perdent dans son bruit ou ses arrondis, "
    "d’environ {noise}. Retirez de f sa partie constante, ou calculez-la plus précisément."
)
WINDING = (
    "Dans la direction de {names}, f forme une vallée dont le fond n’a pas pu être suivi. Changez "
    "de paramètres, ou ajoutez une régularisation."
)
KINK = (
    "f n’est pas dérivable en x, et rien n’assure qu’elle ne baisse pas dans la direction de "
    "{names}. Lissez f, ou utilisez une méthode proximale."
)
BROKEN = (
    "f saute ou plonge tout près de x, dans la direction de {names} : c’est une discontinuité ou "
    "un pôle. Écartez-le par bounds ou constraints."
)
UNQUALIFIED = (
    "Les contraintes actives n’ont pas pu être suivies dans la direction de {names} : leurs "
    "gradients sont nuls ou liés. Écrivez-les sans carré ni redondance."
)
UNEVEN = (
    "Les unités des variables diffèrent trop pour suivre le terme proximal dans la direction de "
    "{names}. Mettez-les à la même échelle."
)
OVERFLOW = (
    "Les courbures de f sortent du domaine des nombres flottants. Mettez f et les variables à une "
    "échelle plus ordinaire."
)
