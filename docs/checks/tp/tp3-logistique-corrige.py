import numpy as np
from families import iterates, of, smooth
from scipy.special import expit
from teaching_families import adam_step

from coursekit.checks.formulas import passage
from coursekit.checks.formulas.algebra import derivative
from thalweg.methods.adaptive import adam, amsgrad
from thalweg.problems import logistic


def regression(rng):
    m = rng.integers(4, 9)
    X, y, w = rng.normal(size=(m, 3)), rng.integers(2, size=m), rng.normal(size=3)
    data = {"m": m, "X": X, "y": y, "w": w, "a_": dict(enumerate(X, start=1))}
    return of(logistic(X, y)) | data | {"sigma": expit}


@passage("Un atelier veut prévoir")
def mean_loss(text):
    text.let(regression(text.rng))
    text.at("Le modèle attribue")
    text.let(i=1)
    text.at("et la probabilité de défaut")
    # The sequence of scores is defined by now, so t is free to be a number too.
    text.let(t=text.rng.normal())


@passage("tp3-logistique-corrige-question-1")
def gradient(text):
    t, label = text.rng.normal(), text.rng.integers(2)
    loss = lambda t: logistic([[1]], [label]).fun([t])
    text.let(t=t, y=label, sigma=expit)
    text.says(loss(t), derivative(loss)(t))
    text.at("Comme")
    text.let(regression(text.rng))
    text.says(expit(t), expit(t))


@passage("tp3-logistique-corrige-question-2")
def units(text):
    """The curvature is largest where every score is zero."""
    data = regression(text.rng)
    text.let(data, L=np.linalg.norm(data["hess_f"](np.zeros(3)), 2))
    text.at("son écart type")
    scale, X, w = text.take(), data["X"], data["w"]
    same_scores = np.linalg.lstsq(X / [1, 1, scale], X @ w)[0]
    text.at("Solution")
    text.let(L=None)
    text.says(scale, same_scores[2] / w[2], same_scores[2] / w[2])


@passage("tp3-logistique-corrige-question-5")
def adam_iteration(text):
    text.let(adam_step(text.rng, smooth(text.rng), text.rng.integers(1, 6)))
    text.skip("Pour")


@passage("tp3-logistique-corrige-question-6")
def first_step_of_adam(text):
    text.at("La dernière ligne")
    family, betas = smooth(text.rng), {"beta1": text["beta_1"], "beta2": text["beta_2"]}
    run = adam_step(text.rng, family, 1)
    text.let({name: run[name] for name in ("k", "g", "m_hat", "v_hat")})
    # On a first step, AMSGrad is Adam without the correction.
    corrected, raw = (
        iterates(method, family, run["x"], 1, step=1, eps=0, **betas)[1] - run["x"]
        for method in (adam, amsgrad)
    )
    assert np.allclose(abs(corrected), 1)
    assert np.all(raw / corrected > 1)


@passage("Les meilleurs poids ne sont pas ceux")
def penalty(text):
    data, lam = regression(text.rng), text.rng.random()
    w, penalised = data["w"], logistic(data["X"], data["y"], l2=lam)
    text.let(w=w, lam=lam)
    text.says(penalised.fun(w) - data["f"](w), penalised.jac(w) - data["grad_f"](w))
