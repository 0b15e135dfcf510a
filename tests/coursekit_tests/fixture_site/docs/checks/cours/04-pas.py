from coursekit.checks.formulas import passage


@passage("thm-seuil")
def contraction(text):
    L, x = text.rng.uniform(1, 5), text.rng.normal()
    alpha = text.rng.uniform(0, 1 / L)
    following = x - alpha * L * x
    text.let(L=L, alpha=alpha, k=0, x_=[x, following])
    text.says(following / x)


@passage("Laquelle ?")
def which_one(text):
    text.keys()
