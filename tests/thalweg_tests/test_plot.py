import subprocess
import sys
from types import SimpleNamespace

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest

from thalweg import plot, problems
from thalweg.plot.styles import METHODS

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def _isolated():
    mpl.use("Agg")
    with mpl.rc_context():
        yield
    plt.close("all")


def run(values, method="gradient"):
    values, k = np.array(values, dtype=float), np.arange(len(values))
    trace = SimpleNamespace(
        x=np.c_[values, 0 * k], indices=k, fun=values, grad_norm=values, nfev=2 * k, njev=k
    )
    return SimpleNamespace(trace=trace, method=method)


def labels(axis):
    axis.figure.canvas.draw()
    return [text.get_text() for text in axis.get_ticklabels()]


def test_ticks_are_french_on_every_kind_of_axis():
    fig, ax = plot.figure("ticks")
    ax.plot([-0.5, 0.5], [1e-8, 1])
    ax.set_yscale("log")
    twin = ax.twinx()
    twin.plot([0, 0.1], [0, 40000])
    bar = fig.colorbar(ax.scatter([0, 0], [1, 1], c=[0, 2e-7]))
    assert fig.get_label() == "ticks"
    assert "−0,4" in labels(ax.xaxis)
    assert "10⁻⁴" in labels(ax.yaxis)
    assert "20\u202f000" in labels(twin.yaxis)
    assert "1,5" in [label.rstrip("0") for label in labels(bar.ax.yaxis)]
    assert bar.ax.yaxis.get_offset_text().get_text() == "× 10⁻⁷"


def test_chosen_tick_labels_are_kept_and_glyphs_exist():
    _, ax = plot.figure("chosen")
    ax.set_xticks([0, 1], ["v1.0", "∇ ‖ κ ⁻⁶ ₀ ★ ᵀ ₖ"])
    assert labels(ax.xaxis)[0] == "v1.0"


@pytest.mark.parametrize("text", ["α", "un libellé assez long", "très long, $a + b$ " * 6])
def test_legend_stays_below_the_axes_and_inside_the_figure(text):
    fig, ax = plot.figure("legend")
    plot.compare(ax, {f"{text} {i}": run(0.5 ** np.arange(9 + i)) for i in range(5)})
    fig.canvas.draw()
    box = ax.get_legend().get_window_extent()
    assert 0 <= box.x0 < box.x1 <= fig.bbox.x1
    assert 0 <= box.y0 < box.y1 <= ax.xaxis.label.get_window_extent().y0
    assert ax.bbox.height > 2.5 * fig.dpi
    assert len({line.get_color() for line in ax.lines}) == 5


def test_each_method_has_its_own_look():
    assert len({(color, dash) for color, dash, _ in METHODS.values()}) == len(METHODS)
    assert plot.style("L_BFGS") == plot.style("lbfgs")
    with pytest.raises(ValueError, match="nesterov"):
        plot.color("nestrov")


def test_a_diverging_path_keeps_the_frame():
    fig, ax = plot.figure("diverging")
    plot.contours(ax, problems.bowl.fun, (-2, 2), (-1, 1))
    line = plot.path(ax, run([1, -1e3, 1e100, -1e308, np.inf], "newton"))
    fig.canvas.draw()
    assert ax.get_xlim() == (-2, 2)
    assert line.get_color() == plot.color("newton")
    assert line.get_xdata()[:2].tolist() == [1, -1e3]


def test_path_takes_results_arrays_and_lists():
    _, ax = plot.figure("inputs")
    result = problems.bowl.solve(method="gradient", step=0.1, tol=1e-3)
    for points in (result, result.trace.x, result.trace.x.tolist()):
        assert (plot.path(ax, points).get_xydata() == result.trace.x).all()


def test_long_runs_show_few_markers():
    fig, (top, bottom) = plot.figure("long", rows=2)
    long = run(0.999 ** np.arange(14000))
    lines = plot.path(top, long), plot.convergence(bottom, long)
    fig.canvas.draw()
    assert all(5 <= len(line.get_markevery()) <= 20 for line in lines)


def test_measures():
    fig, ax = plot.figure("measures")
    result = run([5, 3, 1])
    gap = plot.convergence(ax, result, "gap", "evaluations", minimum=1)
    assert gap.get_xydata().tolist() == [[0, 4], [3, 2], [6, 4e-16]]
    assert plot.convergence(ax, result, against="epochs").get_xdata().tolist() == [0, 2, 4]
    error = plot.convergence(ax, result, "error", minimizer=[1, 3])
    assert error.get_ydata()[0] == 5
    plot.convergence(ax, run([1, 1e150, 1e308]))
    fig.canvas.draw()
    with pytest.raises(ValueError, match="minimum="):
        plot.convergence(ax, result, "gap")


def test_missing_matplotlib_is_explained():
    code = "import sys; sys.modules['matplotlib'] = None; import thalweg.ix, thalweg.plot"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install matplotlib" in done.stderr


def test_without_a_window_show_saves_each_figure_and_says_where(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    plot.figure("trajet")
    plt.figure()
    plot.show("essai")
    files = sorted(tmp_path.resolve().iterdir())
    assert [file.name for file in files] == ["essai-2.png", "essai-trajet.png"]
    printed = capsys.readouterr().out
    assert all(str(file) in printed and plt.imread(file).size for file in files)
