"""The pieces of a card. Every function here takes plain text, and escapes it.

Styles are inline, because notebooks strip style sheets. Text keeps the page's own colour and
backgrounds are translucent, so that one card suits light and dark themes.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from itertools import islice
from typing import Literal, NewType

from exactgeom.core.rationals import abbreviate
from exactgeom.core.wording import counted
from exactgeom.display.tables import Table

Html = NewType("Html", str)
Tone = Literal["yes", "no", "open", "plain"]

_COLOURS = {"yes": "#1a7f4b", "no": "#c2412d", "open": "#946800", "plain": "#4678b0"}
_MOST_ROWS = 8
_MOST_COLUMNS = 12
_LONGEST_CELL = 160
_LONGEST_TEXT = 2000


def _text(text: str, longest: int = _LONGEST_TEXT) -> str:
    return escape(text if len(text) <= longest else text[: longest - 1] + "…")


def card(question: str, verdict: str, tone: Tone, blocks: Iterable[Html]) -> Html:
    """The question and the verdict, above the blocks that give the reason."""
    colour = _COLOURS[tone]
    badge = (
        f'<b style="background-color:{colour};color:#fff;border-radius:4px;padding:1px 8px;'
        f'margin-right:8px">{_text(verdict)}</b> '
    )
    # The classes keep MathJax away from dollar signs in a user's names.
    return Html(
        f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid {colour};'
        "background-color:rgba(128,128,128,0.08);padding:8px 14px;margin:4px 0;max-width:900px;"
        'line-height:1.5;overflow-x:auto">\n'
        f'<div style="margin-bottom:6px">{badge if verdict else ""}<b>{_text(question)}</b></div>\n'
        + "\n".join(filter(None, blocks))
        + "\n</div>"
    )


def line(text: str, lead: str = "") -> Html:
    """A sentence, after a few words in bold that say what kind it is."""
    bold = f"<b>{_text(lead)}</b> " if lead else ""
    return Html(f'<div style="margin:2px 0">{bold}{_text(text)}</div>')


def aside(text: str) -> Html:
    """A remark in smaller type."""
    return Html(f'<div style="font-size:90%;opacity:0.75">{_text(text)}</div>')


def code(text: str) -> Html:
    """Python to copy, which is therefore never cut in the middle."""
    if len(text) > 10 * _LONGEST_TEXT:
        return aside("The code is too long to show here; it is in .code.")
    return Html(f'<pre style="margin:4px 0;background-color:transparent">{escape(text)}</pre>')


def folded(summary: str, blocks: Iterable[Html]) -> Html:
    """Blocks that open on a click."""
    return Html(
        f'<details style="margin:4px 0"><summary style="cursor:pointer">{_text(summary)}</summary>'
        f'<div style="margin-left:16px">{"".join(blocks)}</div></details>'
    )


def chips(items: Iterable[tuple[str, bool]]) -> Html:
    """Short texts side by side, each with a tick or a cross."""
    spans = (
        '<span style="display:inline-block;font-family:monospace;border-radius:4px;margin:2px;'
        f'padding:0 6px;background-color:rgba({"128,128,128,0.15" if kept else "220,70,45,0.3"})">'
        f"{'✓' if kept else '✗'} {_text(text)}</span>"
        for text, kept in items
    )
    return Html(f'<div style="margin:6px 0">{" ".join(spans)}</div>')


def grid(table: Table, most: int = _MOST_ROWS) -> Html:
    """The first rows and columns of a table, and how much is left out."""
    if not table.size:
        return Html("")
    height, width = (
        size if size <= limit + 2 else limit
        for size, limit in ((table.size, most), (len(table.columns), _MOST_COLUMNS))
    )
    rows = [(name, cells[:width]) for name, cells in islice(table.rows, height)]
    sides = ["left" if isinstance(cell, str) else "right" for cell in rows[0][1]]
    header = _row("", table.columns[:width], sides, "th")
    body = "\n".join(_row(name, cells, sides, "td") for name, cells in rows)
    hidden = {"more row": table.size - height, "more column": len(table.columns) - width}
    left_out = " and ".join(counted(count, noun) for noun, count in hidden.items() if count)
    return Html(
        f'<table style="margin:8px 0;border-collapse:collapse"><thead>{header}</thead>\n'
        f"<tbody>{body}</tbody></table>" + (aside(f"… {left_out}") if left_out else "")
    )


def _row(name: int | str, cells: Sequence[object], sides: Sequence[str], tag: str) -> str:
    placed = [("th", "left", name), *zip([tag] * len(cells), sides, cells, strict=True)]
    inside = "".join(
        f'<{kind} style="text-align:{side};padding:2px 10px">{_cell(value)}</{kind}>'
        for kind, side, value in placed
    )
    return f"<tr>{inside}</tr>"


def _cell(value: object) -> str:
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return abbreviate(value)
    return _text(str(value), _LONGEST_CELL)
