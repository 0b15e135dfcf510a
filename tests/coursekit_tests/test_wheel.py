import pytest
from sphinx.errors import ExtensionError

from coursekit.outputs.wheel import requirements


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("import math, thalweg\n# import scipy\ntext = 'import sklearn'", []),
        ("from thalweg import tp, plot as draw", ["matplotlib"]),
        ("import thalweg.plot", ["matplotlib"]),
        ("from thalweg.plot.styles import INK", ["matplotlib"]),
        ("from thalweg.problems import plot_twist", []),
        ("def load():\n    from sklearn.datasets import load_iris", ["scikit-learn"]),
        ("import scipy.optimize as so", ["scipy"]),
    ],
)
def test_requirements_follow_the_imports(code, names):
    found = [text.partition(">=")[0] for text in requirements("page", [code])]
    assert found == sorted([*names, "numpy"])


def test_a_package_s_name_is_never_guessed():
    with pytest.raises(ExtensionError, match="page: readers could not install yaml"):
        requirements("page", ["import yaml"])
