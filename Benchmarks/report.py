"""The results as a Markdown table and an SVG chart."""

from typing import NamedTuple

HEADER = "| Measure | cupcaked | Against | Its figure | Ratio |\n|---|--:|---|--:|--:|"


class Line(NamedTuple):
    measure: str
    unit: str
    ours: float
    against: str = ""
    theirs: float | None = None

    def figure(self, value: float) -> str:
        return (f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}") + f" {self.unit}"

    def __str__(self) -> str:
        comparison = (
            [self.against, self.figure(self.theirs), f"{self.ours / self.theirs:.2f}"] if self.theirs else [""] * 3
        )
        return "| " + " | ".join([self.measure, self.figure(self.ours), *comparison]) + " |"


def chart(rates: dict[str, dict[str, float]]) -> str:
    """A group of bars for each workload, each group on a scale of its own."""
    labels = {
        "cupcaked": "cupcaked",
        "cupcaked-files": "cupcaked, until files are written",
        "redis-same-job": "Redis, the same job",
        "redis-append": "Redis, a bare append",
        "floor": "libzmq and the disk alone",
    }
    parts = [
        '<text x="16" y="28" font-size="16" font-weight="bold">Orders a second, each synced before its reply</text>'
    ]
    y = 36
    for workload, systems in rates.items():
        clients, depth = workload.split("x")
        title = f"1 client, {depth} in flight" if clients == "1" else f"{clients} clients, {depth} in flight each"
        y += 28
        parts.append(f'<text x="16" y="{y}" font-weight="bold">{title}</text>')
        for name, rate in systems.items():
            y += 22
            width = round(420 * rate / max(systems.values()))
            color = "#c2185b" if name.startswith("cupcaked") else "#9aa4ae"
            parts += [
                f'<text x="200" y="{y}" text-anchor="end">{labels.get(name, name)}</text>',
                f'<rect x="210" y="{y - 13}" width="{width}" height="16" fill="{color}"/>',
                f'<text x="{216 + width}" y="{y}">{rate:,.0f}</text>',
            ]
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{y + 20}" viewBox="0 0 720 {y + 20}" '
        'font-family="sans-serif" font-size="13" fill="#1f2328">'
    )
    return "\n".join([opening, '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])
