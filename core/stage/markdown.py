"""Keeps what a user typed from being read as Markdown."""

import html
import re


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
    """Our own Markdown as text, for an export. A line of maths is dropped."""
    pieces = re.finditer(r"(`+) (.*?) \1(?!`)|\n\$.*\$$|[*`]|(.)", markdown, flags=re.DOTALL)
    return " ".join("".join(piece[2] or piece[3] or "" for piece in pieces).split())


def first_sentence(markdown: str) -> tuple[str, str]:
    """As text: the first sentence, and the rest. A full stop in a viewer's words ends nothing."""
    signs = re.finditer(r"(`+) .*? \1(?!`)|(\.(?:\*\*)? (?![a-z]))", markdown)
    end = next((sign.end() for sign in signs if sign[2]), len(markdown))
    return plain(markdown[:end]), plain(markdown[end:])


def as_html(kind: str, text: str, aside: str = "") -> str:
    """A lesson's own words, which are never Markdown. `kind` is its class in the style sheet."""
    small = f" <small>{html.escape(aside)}</small>" * bool(aside)
    return f'<p class="{kind}" dir="auto">{html.escape(text)}{small}</p>'
