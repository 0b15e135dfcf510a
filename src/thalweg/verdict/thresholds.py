"""Les seuils du verdict. Une longueur est relative à la taille des variables, sauf mention."""

# Ce qui compte comme une baisse, et comme une hausse

#: Le bruit retenu, en écarts types mesurés : huit valeurs ne le donnent qu’à un facteur 2 près.
NOISE_SAFETY = 2
#: Une baisse de tant de fois le bruit est un témoin.
WITNESS = 4
#: Une hausse de tant de fois le bruit est visible.
VISIBLE = 20
#: Elle est nette à tant de fois le bruit ; à la seconde valeur si f est très bruitée.
CLEAR, CLEAR_IF_NOISY = 1e3, 50
#: Le modèle est d’abord testé à tant de fois les arrondis, qui sous-estiment souvent le bruit.
UNMEASURED = 1e5
#: Une baisse ne réfute rien si x bouge de moins de tant d’unités, et f de cette part de sa
#: descente : au fond de x⁴, il y aurait toujours un point plus bas.
NEGLIGIBLE_STEP, NEGLIGIBLE_DROP = 1e-5, 1e-12
#: Un minimum plus plat encore se situe moins bien : ce pas est alors permis, pour cette baisse.
VANISHING_STEP, VANISHING_DROP = 1e-3, 1e-18
#: Cette descente vaut au plus tant de fois le relief à distance LOCAL : c’est le cas de x⁴.
FALL = 1e8
#: Une variable est devenue minuscule sous cette part de sa taille passée.
DISTINCT = 1e-3
#: Sur un pas de cette longueur, f doit être une parabole à cet écart près, ou la taille est fausse.
#: C’est le plus long des pas qui cherchent un pli : vue de plus loin, une cuvette en serait un.
SMOOTH_STEP, PARABOLIC = 4e-4, 1e-2
#: Quand f s’annule, ses arrondis aussi : le bruit est alors l’effet d’un pas de cette longueur.
RESOLUTION = 1e-12
#: Sans trajet ni arrondi, c’est l’effet du plus mou des pas de cette longueur qui sert d’étalon.
FINEST_STEP = 1e-6
#: Un bruit qui vaut cette part de la fin de la descente ne doit pas avoir grandi d’autant…
SWAMPED, NOISE_GROWTH = 1e-7, 1e3
#: … si x, de son côté, a grandi d’autant.
FLIGHT = 100
#: Une descente qui finit sous cette valeur, en avançant encore, bute sur le plus petit flottant.
UNDERFLOW = 1e-200
#: Un point est stationnaire si f baisse tant de fois plus que sa pente ne l’explique.
SADDLE = 10

# Jusqu’où l’on sonde : d’une taille ou d’un trajet de part et d’autre

#: Une sonde ne rapproche pas de 0 une variable à moins de cette part de sa valeur…
TOWARDS_ZERO = 0.01
#: … sauf dans ce voisinage, où elle peut changer de signe.
VICINITY = 0.1
#: Au-delà de cette distance, le bruit et la courbure mesurés en x n’ont plus cours.
LOCAL = 1e-2

# Règle 1 : le modèle quadratique

#: L’écart toléré entre f et son modèle, en part de la hausse prédite.
MISFIT = 0.05
#: Le modèle est testé tant de fois plus haut que la baisse qu’il promet encore (Kantorovitch).
BEYOND_NEWTON = 50
#: Les pas de Newton qui achèvent le calcul, et la longueur sous laquelle ils n’apportent rien.
NEWTON_STEPS, SETTLED = 6, 1e-12
#: Le modèle est remesuré dans sa propre base, jusqu’à ce que ses valeurs propres passent ce seuil.
ROUNDS, WELL_CONDITIONED = 4, 0.2
#: Sous ce seuil, une valeur propre n’est que l’erreur des différences finies ; sous le second,
#: une courbure tirée de deux gradients.
SINGULAR, SINGULAR_PRODUCT = 1e-6, 1e-7
#: Si f est très bruitée, on moyenne tant d’appels à cette distance : un aléa est divisé par 4.
REPEATS, JITTER = 16, 1e-9
#: Une hessienne pleine est toujours abordable jusqu’à la première taille, jamais après la seconde.
SMALL, LARGE = 60, 300
#: Sans matrice : les produits permis par système ; moins s’ils sont chers, ou au-delà de HUGE.
PRODUCTS, COSTLY_PRODUCTS, HUGE = 400, 100, 10_000
#: La réduction demandée au résidu de ces systèmes.
REDUCTION = 1e-3

# Règle 2 : une dérivée fausse

#: La longueur du premier pas, dans l’unité des variables, puis la division d’un pas au suivant.
AUDIT_STEP, AUDIT_SHRINK = 1e-4, 8
#: Une dérivée est confirmée à cet écart relatif ; accusée si tant de pas la démentent de même.
CONFIRMED, DENIALS = 1e-4, 3

# Règle 3 : les directions molles

#: Une direction est plate si f y reste constante sur cette longueur.
FLAT = 0.1
#: Une variable suit une vallée si elle y bouge de cette part de la plus mobile, à raideur égale.
FOLLOWS = 1e-3
#: Une fuite s’essouffle si, en grandissant de ce dernier facteur, la variable n’a fait que cette
#: part du gain : sur 1/x, c’est 3 % ; au sortir d’une selle, presque tout.
LAST_GROWTH, FADING = 3, 0.1
#: Quand f tombe à cette part de sa descente, on se demande si c’est comme une exponentielle.
EXPONENTIAL = 1e-40
#: Une variable plate qui a grandi d’autant a fui, même d’un seul bond.
LEAP = 1e10
#: Rester constante ne prouve rien si f ne varie nulle part de tant de fois son bruit.
CONTRAST = 1e6
#: Les itérations permises pour redescendre selon les directions raides, et le gain, en part de
#: la hauteur, sous lequel on est au fond.
FLOOR_STEPS, FLOOR_GAIN = 40, 1e-3
#: Le nombre de mélanges de directions molles que l’on essaie : x·y·z ne baisse selon aucun axe.
MIXTURES = 4
#: Entre des hauteurs dans le premier rapport, les écarts grandissent au moins du second au bord
#: d’une vraie zone de minimums (10 pour un carré), et pas sur une asymptote (1 pour eˣ).
TAIL_RATIO, POWER_GROWTH = 100, 1.5
#: Si les redescentes sont erratiques, ces hauteurs partent de cette part du relief. Plus haut, la
#: dernière sortirait de la queue d’une logistique.
ERRATIC = 1e-8

# Règle 3 : les plis

#: Quand le pas quadruple, la différence seconde est multipliée par 16 sur une parabole, par 4 sur
#: un pli, par 2 sur une pointe et par 1 sur un saut ou un pôle.
KINKED, BROKEN = 7, 1.5
#: Les longueurs auxquelles on cherche un pli : les différences finies s’arrêtent à peu près là.
KINK_STEPS = (1e-4, 1e-6)
#: Les gradients sont pris à tant de pas de différences de x, pour enjamber rarement un pli, mais
#: pas plus loin que la seconde valeur.
HULL_RADIUS, WIDEST_HULL = 1e3, 0.03
#: Les gradients permis et gardés par variable, et le nombre de variables où l’on renonce.
CUTS, KEPT_CUTS, MOST_KINKED = 40, 10, 100
#: Les effets des variables sur f sont ramenés dans ce rapport de celui du plus grand terme.
BALANCED = 0.1
#: Ces effets restent à tant de fois le bruit, pour que les pentes gardent cinq chiffres.
SHARP_SLOPES = 1e10
#: Le prix d’une violation des contraintes, en nombre de fois la pente de f.
PENALTY = 10
