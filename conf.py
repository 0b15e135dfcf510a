"""Settings of the site. The logic lives in src/coursekit."""

from pathlib import Path

project = html_title = "Optimisation itérative"
author = "Les auteurs d’Optimisation itérative"
language = "fr"

extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.napoleon",
    "sphinx_gallery.gen_gallery",
    "sphinxcontrib.bibtex",
    "coursekit",
]
exclude_patterns = ["galerie/**.ipynb"]
smartquotes = False  # coursekit.markup.typography does it the French way.
highlight_language = "none"

myst_enable_extensions = ["colon_fence", "deflist", "dollarmath"]
nb_execution_mode = "inline"  # {eval} needs it, and a cache would not notice a change in thalweg.
nb_execution_timeout = 300  # Seconds for a cell: ends an endless loop, spares a busy machine.
nb_eval_name_regex = r"."  # Any expression, as in {val}.
nb_render_markdown_format = "myst"  # With tables and formulas.
nb_execution_raise_on_error = True

numfig = True
numfig_format = {"figure": "Figure %s", "table": "Tableau %s"}

html_math_renderer = "katex"
math_macros = {
    r"\R": r"\mathbb{R}",
    r"\N": r"\mathbb{N}",
    r"\E": r"\mathbb{E}",
    r"\T": r"{\mathsf{T}}",
    r"\norm": r"\lVert #1\rVert",
    r"\abs": r"\lvert #1\rvert",
    r"\argmin": r"\operatorname*{arg\,min}",
    r"\prox": r"\operatorname{prox}",
    r"\diag": r"\operatorname{diag}",
    r"\sign": r"\operatorname{sign}",
    r"\tr": r"\operatorname{tr}",
    r"\Var": r"\operatorname{Var}",
}

sphinx_gallery_conf = {
    "examples_dirs": "../gallery",
    "gallery_dirs": "galerie",
    "filename_pattern": r"\.py$",
    "within_subsection_order": "FileNameSortKey",
    "image_scrapers": ("coursekit.execution.gallery.save_named_figures",),
    "reset_argv": "coursekit.execution.script_runs.before_script",
    "reset_modules": ("coursekit.execution.script_runs.after_script", "matplotlib"),
    "reset_modules_order": "both",
    "notebook_extensions": set(),  # The site writes its own notebooks.
    "nested_sections": False,
    "download_all_examples": False,
    "write_computation_times": False,
    "min_reported_time": float("inf"),
    "show_signature": False,
    "remove_config_comments": True,
    "inspect_global_variables": False,
    "capture_repr": (),
}

bibtex_bibfiles = sorted(map(str, Path(__file__).parent.glob("docs/references/*.bib")))
bibtex_default_style = bibtex_reference_style = "french"

autodoc_typehints = "none"
autodoc_preserve_defaults = True
autodoc_member_order = "bysource"
doctest_show_successes = False
doctest_global_setup = "import numpy as np\nimport thalweg"

html_theme = "cours"
html_permalinks_icon = ""  # The style sheet draws it, so that it is neither copied nor read out.
html_copy_source = False
html_use_index = html_domain_indices = False
