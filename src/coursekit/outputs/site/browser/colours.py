"""The colours and dashes of `thalweg.plot`, for the panels that `plots/` draws."""

from thalweg.plot.styles import METHODS, PALETTE

# Matplotlib measures dashes in line widths, and the labs' round caps eat into each gap.
_LINE_WIDTH = 1.5


def method_styles() -> str:
    """CSS variables for the colour and the dashes that each method keeps across the course."""
    colors = {f"series-{index}": color for index, color in enumerate(PALETTE)}
    colors |= {name: color for name, (color, _, _) in METHODS.items()}
    rules = [
        f"--lab-{name}: color-mix(in oklab, {color}, white var(--lab-lift));"
        for name, color in colors.items()
    ]
    for name, (_, line, _) in METHODS.items():
        lengths = () if line == "-" else line[1]
        dashes = " ".join(f"{_LINE_WIDTH * (n + i % 2):g}" for i, n in enumerate(lengths))
        rules.append(f"--lab-{name}-dash: {dashes or 'none'};")
    return f".lab-live {{ {' '.join(rules)} }}"
