"""Every colour, in the light and the dark theme. The build turns these into CSS variables."""

from __future__ import annotations

# The cells take their hues from Okabe and Ito's colour-blind-safe set, darkened or lightened until
# they pass WCAG AA as text on the page and on their own tint.
COLOURS = {
    "paper": ("#fcfcfa", "#15181c"),
    "surface": ("#ffffff", "#1c2026"),
    "wash": ("#f1f1ec", "#252a31"),
    "ink": ("#1c2127", "#e8eaed"),
    "muted": ("#59626d", "#a3acb7"),
    "line": ("#dedfd9", "#323841"),
    "edge": ("#868d95", "#737c88"),
    "accent": ("#1f5a9e", "#8ab8f2"),
    "danger": ("#b3261e", "#ff9d94"),
    "caution": ("#7a5200", "#e9c46a"),
    # With the accent, the colours of several lines in one chart.
    "series-2": ("#b35a00", "#f0a35c"),
    "series-3": ("#1d7a5c", "#62c9a4"),
    "series-4": ("#8a3f9e", "#d5a0e6"),
    "series-5": ("#4d555e", "#c3c9d1"),
    "tp": ("#00659f", "#6fbcf0"),
    "fp": ("#ad4700", "#f6a360"),
    "fn": ("#9b3576", "#e79ccb"),
    "tn": ("#3c6b5e", "#8fbfb0"),
    "tp-tint": ("#e4f0f8", "#182c3b"),
    "fp-tint": ("#fceee1", "#36271b"),
    "fn-tint": ("#f8e9f2", "#33222f"),
    "tn-tint": ("#ebf2ef", "#1f2b29"),
}


def in_light_colours(svg: str) -> str:
    """A figure that stands alone: programs other than browsers know no CSS variables."""
    for name, (light, _) in COLOURS.items():
        svg = svg.replace(f'"var(--{name})"', f'"{light}"')
    return svg
