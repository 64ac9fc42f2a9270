"""Line plots as inline SVG. Colours come from the page's style sheet."""

import math
from collections.abc import Mapping, Sequence
from html import escape

Points = Sequence[tuple[float, float]]

_WIDTH, _HEIGHT = 520, 320
_LEFT, _RIGHT, _TOP, _BOTTOM = 54, 16, 12, 46


def _ticks(highest: float) -> range:
    """Round whole numbers from 0 to at least `highest`, about five of them."""
    highest = max(highest, 1)
    power = 10 ** max(0, math.floor(math.log10(highest / 5)))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 6 >= highest)
    return range(0, math.ceil(highest / step) * step + 1, step)


def line_plot(
    title: str, lines: Mapping[str, Points], x_label: str, y_label: str, note: str, y_most: float | None = None
) -> str:
    """A figure with a legend. Lines differ by dash as well as by colour."""
    points = [point for line in lines.values() for point in line]
    x_ticks = _ticks(max((x for x, _ in points), default=1))
    y_ticks = _ticks(y_most or max((y for _, y in points), default=1))
    right, bottom = _WIDTH - _RIGHT, _HEIGHT - _BOTTOM

    def across(x: float) -> str:
        return f"{_LEFT + (right - _LEFT) * x / x_ticks[-1]:.1f}"

    def up(y: float) -> str:
        return f"{bottom - (bottom - _TOP) * y / y_ticks[-1]:.1f}"

    parts = [f'<path class="grid" d="M{_LEFT} {up(y)}H{right}"/>' for y in y_ticks]
    parts += [f'<text x="{_LEFT - 8}" y="{up(y)}" dy="4" text-anchor="end">{y}</text>' for y in y_ticks]
    parts += [f'<text x="{across(x)}" y="{bottom + 18}" text-anchor="middle">{x}</text>' for x in x_ticks]
    parts.append(f'<text x="{(_LEFT + right) / 2}" y="{_HEIGHT - 6}" text-anchor="middle">{escape(x_label)}</text>')
    parts.append(
        f'<text transform="translate(14 {bottom / 2}) rotate(-90)" text-anchor="middle">{escape(y_label)}</text>'
    )
    legend = []
    for number, (name, line) in enumerate(lines.items()):
        path = " ".join(f"{across(x)},{up(y)}" for x, y in line)
        parts.append(f'<polyline class="line s{number}" points="{path}"/>')
        swatch = f'<svg viewBox="0 0 28 8" aria-hidden="true"><path class="line s{number}" d="M0 4H28"/></svg>'
        legend.append(f"<li>{swatch}{escape(name)}</li>")
    return (
        f"<figure><h3>{escape(title)}</h3>"
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(title)}">{"".join(parts)}</svg>'
        f'<ul class="legend">{"".join(legend)}</ul><figcaption>{escape(note)}</figcaption></figure>'
    )
