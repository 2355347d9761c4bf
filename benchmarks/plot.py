"""Draws accuracy against speed."""

from matplotlib.figure import Figure


def draw(points, title, file):
    """`points` has each system's questions a second and accuracy, by name."""
    figure = Figure((7, 3.6), dpi=130, layout="constrained")
    axes = figure.subplots()
    for name, (rate, accuracy) in points.items():
        axes.scatter(rate, 100 * accuracy, 55, "#0b6e4f" if name.startswith("Dayi") else "#777777")
        offset, side = ((-8, -3), "right") if name == "Dayi" else ((8, -3), "left")  # clear of its quick release
        axes.annotate(name, (rate, 100 * accuracy), offset, textcoords="offset points", ha=side)
    axes.set(title=title, xscale="log", xlabel="Questions a second, one caller", ylabel="Accuracy (%)")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(0.18, 0.15)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file)
