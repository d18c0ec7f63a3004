"""Keeps what a user typed from being read as Markdown."""

import html
import re

from pylatexenc.latex2text import LatexNodes2Text


def literal(text: str) -> str:
    """A code span: the one place where Streamlit expands no maths, colour, emoji code or link."""
    longest_run = max((len(run) for run in re.findall(r"`+", text)), default=0)
    fence = "`" * (longest_run + 1)
    return f"{fence} {' '.join(text.split())} {fence}"


def escaped(message: str) -> str:
    """For a message that quotes a user's file: any word with a sign in it becomes literal."""
    return re.sub(
        r"\S*(?:[*_`$\[\]<>~\\&@#|]|:\S|www\.)\S*", lambda word: literal(word[0]), message
    )


def plain(markdown: str) -> str:
    """Our own Markdown as text, for an export."""
    pieces = re.finditer(r"(`+) (.*?) \1(?!`)|[*`]|(.)", markdown, flags=re.DOTALL)
    return " ".join("".join(piece[2] or piece[3] or "" for piece in pieces).split())


def plain_maths(tex: str) -> str:
    uncoloured = re.sub(r"\\textcolor\{#\w+\}|\\mathbf", "", tex).replace(r"\tfrac", r"\frac")
    raised = re.sub(r"\^\{([^{}]{2,})\}", r"^(\1)", uncoloured)
    return " ".join(LatexNodes2Text().latex_to_text(raised).split())


def as_html(kind: str, text: str, aside: str = "") -> str:
    """A lesson's own words, which are never Markdown. `kind` is its class in the style sheet."""
    small = f" <small>{html.escape(aside)}</small>" * bool(aside)
    return f'<p class="{kind}" dir="auto">{html.escape(text)}{small}</p>'
