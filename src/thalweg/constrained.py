"""Les problèmes sous contraintes et les problèmes composites f + h.

On y arrive par :func:`thalweg.minimize`, avec ``bounds=``, ``constraints=`` ou l’option ``prox``.
Par défaut, la méthode est ``"bfgs-b"`` sous des bornes et ``"sqp"`` sous des contraintes ; en
grande dimension, ``"l-bfgs-b"`` et ``"augmented-lagrangian"``.

Avec des bornes ou des contraintes, le résultat a ces champs de plus.

``multipliers``
    Un nombre λⱼ par contrainte, dans l’ordre où elles sont données.
``slsqp_multipliers``
    Les mêmes, avec les signes et l’ordre de SLSQP.
``bound_multipliers``
    Un nombre νᵢ par variable, tel que ∇f + Σ λⱼ∇cⱼ + ν = 0. Il vaut NaN pour une variable
    que ses bornes fixent, si les dérivées ne sont pas fournies.
``maxcv``, ou ``constr_violation``
    La plus grande violation d’une contrainte.
``kkt_residual``
    Le plus grand de ‖∇f + Σ λⱼ∇cⱼ + ν‖₂, de ``maxcv`` et des défauts de complémentarité.

Un multiplicateur est positif quand x bute sur une limite supérieure, négatif sur une limite
inférieure. ``{"type": "ineq", "fun": c}`` se lit −c(x) ≤ 0 : son multiplicateur est positif,
comme dans le cours. ``{"type": "eq", "fun": c}`` se lit c(x) = 0.

Ni f ni les contraintes ne sont évaluées hors des bornes ; les autres contraintes peuvent être
violées en chemin.

Le verdict est celui des problèmes sans contrainte, appliqué aux variables que les limites actives
laissent libres. ``error`` est nulle pour une variable qu’une borne retient. Ce verdict est local :
il ne prouve ni qu’un minimum est global, ni qu’il n’existe nulle part de point admissible. Il
demande des contraintes actives dont le gradient ne s’annule pas : écrivez c(x) = 0, et non
c(x)² = 0, qui donne ``INCONCLUSIVE``.

:func:`thalweg.diagnose` accepte les mêmes ``bounds``, ``constraints`` et ``prox``.
"""
