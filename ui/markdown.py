"""Keeps what a user typed from being read as Markdown."""

import re


def literal(text: str) -> str:
    """A code span: the one place where Streamlit expands no maths, colour, emoji code or link."""
    longest_run = max((len(run) for run in re.findall(r"`+", text)), default=0)
    fence = "`" * (longest_run + 1)
    return f"{fence} {' '.join(text.split())} {fence}"
