"""Answers as students write them: a right one per task, and edits that keep it right or break it.

An edit is `(old, new, …)`; None replaces the whole source. They are written apart from the
checker's own models, so that a diagnosis is tested against real code.
"""

import itertools
import linecache

import numpy as np

from thalweg.tp import armijo


def answer(task, *edit):
    """The function, defined as a notebook would: in __main__, with its lines in linecache."""
    source = BASE[task].lstrip()
    for old, new in zip(edit[::2], edit[1::2], strict=True):
        assert old is None or old in source
        source = new if old is None else source.replace(old, new)
    linecache.cache["cellule"] = (len(source), None, source.splitlines(True), "cellule")
    names = {"__name__": "__main__", "np": np, "itertools": itertools, "armijo": armijo}
    exec(compile(source, "cellule", "exec"), names)
    return names["answer"]


BASE = {
    "descente": """
def answer(f, x, step):
    while True:
        x = x - step * f.grad(x)
        yield x
""",
    "arret": """
def answer(f, iterates, tol, maxiter):
    old = 1e9 * np.ones(4)
    for k in range(maxiter):
        x = next(iterates)
        if np.linalg.norm(f.grad(x)) < tol:
            return x, True
        old = x
    return x, False
""",
    "armijo": """
def answer(f, x, d, c):
    a = 1.0
    while not f(x + a * d) <= f(x) + c * a * (f.grad(x) @ d):
        a /= 2
    return a
""",
    "hessienne": """
def answer(point):
    x, y = point
    return np.array([[1200 * x**2 - 400 * y + 2, -400 * x], [-400 * x, 200]])
""",
    "newton": """
def answer(f, x):
    x0 = x
    while True:
        x = x - np.linalg.solve(f.hess(x), f.grad(x))
        yield x
""",
    "mise-a-jour": """
def answer(H, s, y):
    if y @ s <= 0: return H
    r = 1 / (y @ s)
    V = np.eye(len(s)) - r * np.outer(s, y)
    return V @ H @ V.T + r * np.outer(s, s)
""",
    "bfgs": """
def answer(f, x):
    H = np.eye(len(x))
    g = f.grad(x)
    while True:
        d = -H @ g
        a = armijo(f, x, d)
        new = x + a * d
        s, y = new - x, f.grad(new) - g
        if y @ s > 0:
            V = np.eye(len(s)) - np.outer(s, y) / (y @ s)
            H = V @ H @ V.T + np.outer(s, s) / (y @ s)
        x, g = new, f.grad(new)
        yield x
""",
    "logistique": """
def answer(w, X, y):
    p = 1 / (1 + np.exp(-X @ w))
    return X.T @ (p - y) / len(y)
""",
    "lots": """
def answer(m, size, rng):
    order = rng.permutation(m)
    return [order[i : i + size] for i in range(0, m, size)]
""",
    "adam": """
def answer(f, x, step, b1, b2, eps):
    m, v = np.zeros_like(x), np.zeros_like(x)
    for k in itertools.count(1):
        g = f.grad(x)
        m = b1 * m + (1 - b1) * g
        v = b2 * v + (1 - b2) * g**2
        M, V = m / (1 - b1**k), v / (1 - b2**k)
        x = x - step * M / (np.sqrt(V) + eps)
        yield x
""",
    "projection": """
def answer(v):
    u = np.sort(v)[::-1]
    levels = (np.cumsum(u) - 1) / np.arange(1, len(v) + 1)
    return np.maximum(v - levels.max(), 0)
""",
    "gradient-projete": """
def answer(f, x, step, project):
    while True:
        x = project(x - step * f.grad(x))
        yield x
""",
    "penalite": """
def answer(x, rho):
    return rho * (x.sum() - 1 + np.minimum(x, 0))
""",
}

_LOOP = "    while True:"
_NORM = "np.linalg.norm(f.grad(x))"
_PRODUCT = "V @ H @ V.T + r * np.outer(s, s)"
_MAX = "np.maximum(v - levels.max(), 0)"
_SOLVE = "np.linalg.solve(f.hess(x), f.grad(x))"
_SIGMOID = "1 / (1 + np.exp(-X @ w))"
_PROJECT = "project(x - step * f.grad(x))"
_SLICES = "[order[i : i + size] for i in range(0, m, size)]"
_OWN_COPY = (_LOOP, "    x = x.copy()\n" + _LOOP, "x = x - ", "x -= ")
_ADAM_LOOP = "    for k in itertools.count(1):"
_TEST = "f(x + a * d) <= f(x) + c * a * (f.grad(x) @ d)"
_SEARCH = "armijo(f, x, d)"
_OWN_ARMIJO = ("def answer", BASE["armijo"].replace("answer", "armijo") + "def answer")
_LIBRARY_ARMIJO = ("def answer", "from thalweg.steps import armijo\ndef answer")
_UNTIL = "    while np.linalg.norm(f.grad(x)) > {}:"

RIGHT = {
    "descente": [
        (*_OWN_COPY, "yield x", "yield x.copy()"),
        ("x - step * f.grad(x)", "[a - step * b for a, b in zip(x, f.grad(x))]"),
        ("x = x - step * f.grad(x)", "g = f.grad(x); g *= -step; print(f(x)); x = g + x"),
        (_LOOP, "    yield x\n" + _LOOP),
        (_LOOP, "    for _ in range(1000):", "step * f.grad(x)", "f.grad(x) / (1 / step)"),
        ("x, step)", "point, alpha, verbose=False)", _LOOP, "    x, step = point, alpha\n" + _LOOP),
        ("x, step)", "x, alpha)", "step", "alpha"),
        ("x, step)", "x, step, /)", "yield x", "yield tuple(x)"),
        (_LOOP, _UNTIL.format(1e-10)),
        (_LOOP, "    x = np.asarray(x)\n" + _LOOP, "x = x - ", "x = x.copy(); x -= "),
    ],
    "arret": [
        (
            "k in range(maxiter):\n        x = next(iterates)",
            "x in list(itertools.islice(iterates, maxiter)):",
        ),
        (
            "old = 1e9 * np.ones(4)",
            "old = 0",
            "old = x",
            "old = x.copy() - old",
            "x, True",
            "x, np.True_",
        ),
        ("< tol", "<= tol"),
        (f"{_NORM} < tol", "sum(t * t for t in f.grad(x)) < tol**2", "x, True", "list(x), True"),
        (
            "k in range(maxiter):\n        x = next(iterates)",
            "x, _ in zip(iterates, range(maxiter)):",
        ),
        ("old = x", "if not np.isfinite(x).all(): break"),
    ],
    "armijo": [
        ("<=", "<"),
        ("d, c)", "d, c=1e-4, alpha=1.0)", "a = 1.0", "a = alpha"),
        (f"while not {_TEST}:", f"for _ in range(50):\n        if {_TEST}: break"),
        (f"while not {_TEST}:", f"if not {_TEST}:", "a /= 2", "a = answer(f, x, d / 2, c) / 2"),
        ("return a", "return np.array([a])"),
        ("f(x + a * d) <= f(x) + c * a *", "(f(x + a * d) - f(x)) / a <= c *"),
        ("a = 1.0", "a = 1", "a /= 2", "a = 0.5 * a", "x + a * d", "list(x + a * d)"),
        ("while not f(x + a * d) <=", "while np.isnan(f(x + a * d)) or f(x + a * d) >"),
    ],
    "hessienne": [
        ("np.array(", "("),
        ("1200 * x**2 - 400 * y", "800 * x * x - 400 * (y - x * x)"),
    ],
    "newton": [
        _OWN_COPY,
        (_LOOP, "    yield x\n" + _UNTIL.format(1e-8)),
        (_SOLVE, "np.linalg.inv(f.hess(x)) @ f.grad(x)"),
        (_SOLVE, "np.linalg.lstsq(f.hess(x), f.grad(x))[0]", "yield x", "yield tuple(x)"),
    ],
    "mise-a-jour": [
        ("<= 0", "< 1e-10"),
        ("return H\n", "return H.copy()\n", "np.outer(s, y)", "s[:, None] * y"),
        (_PRODUCT, "np.asarray(np.matrix(V) * H * V.T) + r * np.outer(s, s)"),
        (
            _PRODUCT,
            "H + r * (1 + r * y @ H @ y) * np.outer(s, s) "
            "- r * (np.outer(s, H @ y) + np.outer(H @ y, s))",
        ),
        (
            _PRODUCT,
            "np.linalg.inv((B := np.linalg.inv(H)) + r * np.outer(y, y) "
            "- np.outer(B @ s, B @ s) / (s @ B @ s))",
        ),
    ],
    "bfgs": [
        ("new - x", "a * d"),
        (*_OWN_ARMIJO, _SEARCH, "armijo(f, x, d, 0.0001)"),
        (*_OWN_ARMIJO, _SEARCH, "armijo(f=f, x=x, d=d, c=1e-4)"),
        (_SEARCH, "armijo(f, x, d, 1e-4)"),
        (_SEARCH, "armijo(f, x, d, 0.1)"),
        (_SEARCH, "armijo(f, x, d, alpha=1, c=1e-4)"),
        (*_LIBRARY_ARMIJO, _SEARCH, "armijo(f, x, d, 1.0)"),
        ("y @ s > 0", "y @ s > 1e-12", "-H @ g", "-np.dot(g, H)"),
    ],
    "logistique": [
        (_SIGMOID, "(1 + np.tanh(X @ w / 2)) / 2"),
        ("X.T @ (p - y) / len(y)", "np.mean([a * (q - b) for a, q, b in zip(X, p, y)], axis=0)"),
        ("    p = " + _SIGMOID, "    from scipy.special import expit\n    p = expit(X @ w)"),
    ],
    "lots": [
        ("rng.permutation(m)", "list(range(m)); rng.shuffle(order)"),
        ("rng.permutation(m)", "np.argsort(rng.random(m))", "return", "yield from"),
        (_SLICES, "np.split(order, range(size, m, size))"),
        ("order[i : i + size]", "sorted(order[i : i + size])"),
    ],
    "adam": [
        ("m = b1 * m + (1 - b1) * g", "m += (1 - b1) * (g - m)"),
        ("M / (np.sqrt(V) + eps)", "(1 - b2**k) ** 0.5 / (1 - b1**k) * m / (v**0.5 + eps)"),
        ("np.zeros_like(x), np.zeros_like(x)", "0, 0"),
        ("x - step * M / (np.sqrt(V) + eps)", "x + -step / (np.sqrt(V) + eps) * M"),
        ("step * M", "step / (1 - b1**k) * m", "yield x", "value = f(x); yield list(x)"),
        (_ADAM_LOOP, "    x = x.copy()\n    yield x\n" + _ADAM_LOOP, "x = x -", "x -="),
        (
            "g = f.grad(x)",
            "",
            _ADAM_LOOP,
            "    g = f.grad(x)\n" + _ADAM_LOOP,
            "yield x",
            "g = f.grad(x); yield x",
        ),
        ("count(1)", "count()", "**k", "**(k + 1)"),
    ],
    "projection": [
        ("levels.max()", "levels[u > levels][-1]"),
        (_MAX, "(v - levels.max()) * (v > levels.max())"),
        (_MAX, f"tuple({_MAX})", "len(v)", "v.size"),
        (_MAX, "[max(t - max(levels), 0) for t in v]"),
        (
            None,
            "def answer(v):\n    low, high = min(v) - 1, max(v)\n    for _ in range(60):\n"
            "        t = (low + high) / 2\n"
            "        low, high = (t, high) if sum(max(a - t, 0) for a in v) > 1 else (low, t)\n"
            "    return np.clip(v - t, 0, None)",
        ),
    ],
    "gradient-projete": [
        (_LOOP, "    x = project(x)\n" + _LOOP),
        (_LOOP, "    x = x.copy()\n    yield x\n" + _LOOP, "x = project(x -", "x[:] = project(x -"),
        (_PROJECT, "project([a - step * b for a, b in zip(x, f.grad(x))])"),
    ],
    "penalite": [
        ("np.minimum(x, 0)", "x * (x < 0)"),
        ("rho * (x.sum() - 1 + np.minimum(x, 0))", "[rho * (sum(x) - 1 + min(t, 0)) for t in x]"),
        ("+ np.minimum(x, 0)", "- np.maximum(-x, 0)"),
    ],
}

# Each entry: the mistakes to be named, then the edit.
WRONG = {
    "descente": [
        ("sign", "x - step", "x + step"),
        ("stale", _LOOP, "    g = f.grad(x)\n" + _LOOP, "step * f.grad(x)", "step * g"),
        ("sign stale", _LOOP, "    g = f.grad(x)\n" + _LOOP, "- step * f.grad(x)", "+ step * g"),
        ("in-place", "x = x -", "x -="),
        ("stuck", "x = x -", "y = x -", "yield x", "yield y"),
        ("no-step", "step * ", ""),
        ("aliased", *_OWN_COPY),
        ("aliased", _LOOP, "    x = list(x)\n" + _LOOP, "x = x -", "x[:] = x -"),
        ("still", "x = x -", "new = x -"),
        ("still", "x = x -", "x -"),
        ("short", "yield x", "yield x; return"),
        ("short", "while True", "for _ in range(100)"),
        ("short", "while True", "for _ in range(50)", "        yield x", "    yield x"),
        ("short", _LOOP, _UNTIL.format(1e-3)),
        ("matrix", "yield x", "yield np.matrix(x)"),
        ("shape", "yield x", "yield x[:, None]"),
        ("shape", "yield x", "yield np.squeeze(x)"),
        ("precision", "yield x", "yield x.astype(np.float32)"),
        ("signature", "f, x, step", "x, f, step"),
        ("unknown", "x - step * f.grad(x)", "np.round(x - step * f.grad(x), 9)"),
        ("unknown", "f.grad(x)", "np.clip(f.grad(x), -100, 100)"),
        ("value", "f.grad(x)", "f(x)"),
        ("not-generator", "yield", "return"),
        ("short", "while True", "for _ in range(3)"),
        ("runaway", "        yield x", "    yield x"),
        ("signature", "f, x, step", "f, x"),
        ("exception", "f.grad", "grad"),
        ("shape", "yield x", "yield x, f(x)"),
        ("unfinished", "x - step * f.grad(x)", "..."),
        ("unknown", "step * ", "0.1 * "),
        ("unknown", "step * ", "1.001 * step * "),
        ("unknown", "- step * ", "+ 2 * step * "),
    ],
    "arret": [
        ("overclaim", "x, False", "x, True"),
        ("overclaim", _NORM, "np.linalg.norm(x - old)"),
        ("overclaim", _NORM, "abs(f(x) - f(old))"),
        ("overclaim", _NORM, _NORM + " ** 2"),
        ("overclaim", _NORM, "max(abs(f.grad(x)))"),
        ("overclaim", _NORM, "max(f.grad(x))"),
        ("overclaim", f"{_NORM} < tol", f"not {_NORM} >= tol"),
        ("overclaim", "< tol", "> tol"),
        ("late", "x, True", "next(iterates), True"),
        ("underclaim", _NORM, "f(x)"),
        ("underclaim", _NORM, "np.linalg.norm(x)"),
        ("not-last", "x, False", "next(iterates), False"),
        ("budget", "k in range(maxiter):\n        x = next(iterates)", "x in list(iterates):"),
        ("underclaim", "range(maxiter)", "range(1, maxiter)"),
        ("budget", "range(maxiter)", "itertools.count()"),
        ("shape", "x, True", "x"),
        ("shape", "x, True", "x, 1"),
        ("shape", "x, True", "True, x"),
        ("return-inside", "old = x", "else: return x, False"),
        ("return-inside", "    return x, False", "        return x, False"),
        ("overclaim", "            return x, True", "            pass\n        return x, True"),
        ("overclaim", "< tol", "< 0.01"),
        ("late", "< tol", "< tol and k > 0"),
        ("late", "< tol", "< 1e-6"),
        ("nothing", "    return x, False", ""),
    ],
    "armijo": [
        ("reversed", "while not", "while"),
        ("sign", "x + a * d", "x - a * d"),
        ("slope-sign", "+ c", "- c"),
        ("no-alpha", "c * a *", "c *"),
        ("no-slope", " + c * a * (f.grad(x) @ d)", ""),
        ("steepest", "@ d", "@ -f.grad(x)"),
        ("nan", "not ", "", "<=", ">"),
        ("slope-sign nan", "not ", "", "<=", ">", "+ c", "- c"),
        ("once", "while", "if"),
        ("c-as-step", "d, c)", "d, a=1.0, c=1e-4)", "    a = 1.0\n", ""),
        ("halved", "return a", "return a / 2"),
        ("point", "return a", "return x + a * d"),
        ("shape", "return a", "return np.array([[a]])"),
        ("generator", "return a", "yield a"),
        ("return-inside", "    return a", "        return a"),
        ("nan return-inside", "    return a", "        return a", "not ", "", "<=", ">"),
        ("once", "a /= 2", "a /= 2; return a"),
        ("never-halved", "a /= 2", "a * 0.5"),
        ("never-halved", "a /= 2", "a *= 2"),
        ("never-halved", "a = 1.0", f"a = 1.0; ok = {_TEST}", f"not {_TEST}", "not ok"),
        ("frozen-trial", "a = 1.0", "a = 1.0; new = f(x + d)", "f(x + a * d)", "new"),
        ("sign", "x + a * d", "x - a * d", "<=", "<"),
        ("runaway", f"not {_TEST}", "True"),
        ("in-place", "a /= 2", "a /= 2; d /= 2", "x + a * d", "x + d"),
        ("unknown", "a = 1.0", "a = 0.0"),
        ("unknown", "while not", "while a > 1e-3 and not"),
        ("unknown", "@ d):", "@ d) + 1e-10:"),
        ("nothing", "return a", "print(a)"),
        ("never-halved", "a /= 2", "a / 2"),
        ("unknown", "a /= 2", "a /= 3"),
        ("unknown", "return a", "return 1"),
        ("unknown", "return a", "return 0.5"),
    ],
    "hessienne": [
        ("constant", " + 2", ""),
        ("cross-sign", "-400 * x", "400 * x"),
        ("product", "1200 * x**2 - 400 * y", "800 * x**2"),
        ("other-factor", "1200 * x**2 - 400 * y", "-400 * (y - x**2)"),
        ("exception", "x**2", "x^2"),
        ("unknown", "200]]", "100]]"),
        ("matrix", "np.array", "np.matrix"),
        ("integers", "200]])", "200]], dtype=int)"),
        ("exception", "[-400 * x, 200]", "[200]"),
    ],
    "newton": [
        ("sign", "x - np", "x + np"),
        ("stale", "grad(x)", "grad(x0)"),
        ("stale-hessian", "hess(x)", "hess(x0)"),
        ("product", _SOLVE, "f.hess(x) @ f.grad(x)"),
        ("reciprocal", _SOLVE, "f.hess(x) ** -1 @ f.grad(x)"),
        ("direction", "x - np", "-np"),
        ("quotient", _SOLVE, "f.grad(x) / f.hess(x)"),
        ("elementwise", _SOLVE, "np.linalg.inv(f.hess(x)) * f.grad(x)"),
        ("matrix", _SOLVE, "np.matrix(f.hess(x)).I @ f.grad(x)"),
        ("damped", f"x = x - {_SOLVE}", f"d = -{_SOLVE}; x = x + armijo(f, x, d) * d"),
        ("still", "x = x -", "new = x -"),
        ("stuck", "x = x -", "new = x -", "yield x", "yield new"),
        ("not-generator", "yield", "return"),
        ("short", "while True", "for _ in range(5)"),
        ("in-place", "x = x -", "x -="),
        ("unknown", "x - np", "x - 0.5 * np"),
    ],
    "mise-a-jour": [
        ("no-guard", "if y @ s <= 0: return H", ""),
        ("zero", "<=", "<"),
        ("inner", "np.outer(s, y)", "(s @ y.T)", "np.outer(s, s)", "(s @ s.T)"),
        ("inner-last", "np.outer(s, s)", "(s @ s.T)"),
        ("starred", "np.outer(s, y)", "s * y.T", "np.outer(s, s)", "s * s.T"),
        ("ones", "np.eye(len(s))", "1"),
        ("elementwise", "V @ H @ V.T", "V * H * V.T"),
        ("transposed", "outer(s, y)", "outer(y, s)"),
        ("no-guard transposed", "outer(s, y)", "outer(y, s)", "if y @ s <= 0: return H", ""),
        ("signature", "H, s, y", "H, y, s"),
        ("swapped", "    r = 1", "    s, y = y, s\n    r = 1"),
        ("matrix", _PRODUCT, f"np.matrix({_PRODUCT})"),
        ("matrix", "np.outer(s, s)", "np.matrix(s).T * np.matrix(s)"),
        ("list", "return H\n", "return H.tolist()\n"),
        ("list", _PRODUCT, f"list({_PRODUCT})"),
        ("threshold", "<= 0", "< 1e-8"),
        ("threshold", "<= 0", "< 1e-6"),
        ("guard-reversed", "<= 0", "> 0"),
        ("nothing", "return H\n", "return\n"),
        ("unknown", "1 / (y @ s)", "1 / (y @ s + 1e-10)"),
        ("in-place", "return " + _PRODUCT, f"H[:] = {_PRODUCT}; return H"),
        ("unknown", "+ r *", "- r *"),
    ],
    "bfgs": [
        ("no-guard", "y @ s > 0", "True"),
        ("stale", "x, g = new, f.grad(new)", "x = new"),
        ("sign", "-H @ g", "H @ g"),
        ("direction", "new - x", "d"),
        ("sign", "-H @ g", "H @ g", *_OWN_ARMIJO, _SEARCH, "armijo(f, x, d, 1e-4)"),
        ("move-sign", "x + a * d", "x - a * d"),
        ("y-gradient", "f.grad(new) - g", "f.grad(new)"),
        ("s-point", "new - x", "new"),
        ("still", "x, g = new, f.grad(new)", "g = f.grad(new)"),
        ("still", "x, g = new, f.grad(new)", ""),
        ("stuck", "x, g = new, f.grad(new)", "", "yield x", "yield new"),
        ("stuck", "x, g = new, f.grad(new)", "g = f.grad(new)", "yield x", "yield new"),
        ("c-as-step", *_LIBRARY_ARMIJO, _SEARCH, "armijo(f, x, d, 0.0001)"),
        ("other-c", _SEARCH, "armijo(f, x, d, 0.3)"),
        ("other-c", _SEARCH, "armijo(f, x, d, c=0.5)"),
        ("not-generator", "yield", "return"),
        ("short", "while True", "for _ in range(20)"),
        ("unknown", "y @ s > 0", "y @ s > 1e-8"),
        ("no-update", "f.grad(new) - g", "f.grad(x) - g"),
        ("y-sign", "f.grad(new) - g", "g - f.grad(new)"),
        ("solve", "-H @ g", "-np.linalg.solve(H, g)"),
        ("runaway", "        yield x", "    yield x"),
        ("unknown", "a * d", "0.9 * a * d"),
    ],
    "logistique": [
        ("sign", "p - y", "y - p"),
        ("sum", " / len(y)", ""),
        ("sign sum", "(p - y) / len(y)", "(y - p)"),
        ("columns", "len(y)", "len(w)"),
        ("global-m", "len(y)", "1000"),
        ("mirrored", "-X", "X"),
        ("elementwise", "X.T @", "X.T *"),
        ("scalar", "X.T @ (p - y) / len(y)", "np.mean(X.T * (p - y))"),
        (
            "first-example",
            "return X.T @ (p - y)",
            "for i in range(len(y)): return X[i] * (p - y)[i]",
        ),
        ("shape", "(p - y)", "(p - y)[:, None]"),
        ("overflow", _SIGMOID, "np.exp(X @ w) / (1 + np.exp(X @ w))"),
        ("exception", "X.T", "X"),
        ("unknown", "(p - y)", "(p + y)"),
    ],
    "lots": [
        ("unshuffled", "rng.permutation(m)", "np.arange(m)"),
        ("repeats", "rng.permutation(m)", "rng.integers(m, size=m)"),
        ("drops-last", "range(0, m,", "range(0, m - size + 1,"),
        ("same-epochs", "rng.perm", "np.random.default_rng(0).perm"),
        ("unseeded", "rng.perm", "np.random.perm"),
        ("range", "permutation(m)", "permutation(m) + 1"),
        ("empty", "range(0, m,", "range(0, m + 1,"),
        ("sizes", _SLICES, "np.array_split(order, size)"),
        ("epochs", _SLICES, f"itertools.cycle({_SLICES})"),
        ("shape", _SLICES, "order"),
        ("shape", "permutation(m)", "permutation(m) * 1.0"),
        ("range", "permutation(m)", "permutation(m).astype(np.int8)"),
        (
            "return-inside",
            f"return {_SLICES}",
            "for i in range(0, m, size): return order[i : i + size]",
        ),
        ("one-batch", f"return {_SLICES}", "yield order[:size]"),
    ],
    "adam": [
        ("no-bias", "m / (1 - b1**k), v / (1 - b2**k)", "m, v"),
        ("no-bias-v", "v / (1 - b2**k)", "v"),
        ("frozen-k", "**k", ""),
        ("overwritten", "M, V =", "m, v = M, V ="),
        ("several-gradients", "g**2", "f.grad(x) ** 2"),
        ("several-gradients", "np.zeros_like(x), np.zeros_like(x)", "0 * f.grad(x), 0"),
        ("own-betas", "b1, b2, eps):", "beta1, beta2, eps):\n    b1, b2 = 0.9, 0.999"),
        ("own-eps", "+ eps", "+ 1e-8"),
        ("short", "itertools.count(1)", "range(1, 1001)"),
        ("still", "x = x -", "new = x -"),
        ("no-root", "np.sqrt(V)", "V"),
        ("eps-inside", "np.sqrt(V) + eps", "np.sqrt(V + eps)"),
        ("no-eps", " + eps", ""),
        ("norm", "g**2", "(g @ g)"),
        ("sign", "x - step", "x + step"),
        ("in-place", "x = x -", "x -="),
        ("unknown", "count(1)", "count()"),
        ("unknown", "(1 - b1) * g", "g"),
    ],
    "projection": [
        ("rescaled", _MAX, "np.maximum(v, 0) / np.maximum(v, 0).sum()"),
        ("clipped", _MAX, "np.clip(v, 0, 1)"),
        ("mean", "[::-1]", ""),
        ("sorted", "v - levels", "u - levels"),
        ("negative", _MAX, "v - levels.max()"),
        ("in-place", "u = np.sort(v)[::-1]", "v.sort(); u = v[::-1]"),
        ("max", "np.maximum", "np.max"),
        ("unknown", _MAX, _MAX + ".round(4)"),
        ("unknown", "(u) - 1", "(u)"),
    ],
    "gradient-projete": [
        ("none", _PROJECT, "x - step * f.grad(x); project(x)"),
        ("before", _PROJECT, "project(x) - step * f.grad(x)"),
        ("gradient", _PROJECT, "x - step * project(f.grad(x))"),
        ("display", _PROJECT, "x - step * f.grad(x)", "yield x", "yield project(x)"),
        ("sign", "x - step", "x + step"),
        ("unknown", "step * ", "step / 2 * "),
        ("short", "while True", "for _ in range(1000)"),
        ("short", "yield x", f"yield x\n        if np.allclose(x, {_PROJECT}): break"),
        ("still", "x = project", "project"),
    ],
    "penalite": [
        ("double", "rho * (", "2 * rho * ("),
        ("sign", "+ np.minimum(x, 0)", "+ np.maximum(-x, 0)"),
        ("side", "minimum", "maximum"),
        ("no-bounds", "np.minimum(x, 0)", "0 * x"),
        ("no-rho", "rho * (", "("),
        ("min", "np.minimum", "np.min"),
        ("summed", "np.minimum(x, 0)", "np.minimum(x, 0).sum()"),
        (
            "value",
            "rho * (x.sum() - 1 + np.minimum(x, 0))",
            "rho / 2 * ((x.sum() - 1) ** 2 + sum(np.minimum(x, 0) ** 2))",
        ),
        ("unknown", "np.minimum(x, 0)", "x * (x < -1e-3)"),
        ("unknown", "(x, 0)", "(x, 0) ** 2"),
    ],
}
