"""A View outside the app: in a notebook, or saved to a file."""

import os
from html import escape
from pathlib import Path

import pandas as pd
import vl_convert

from ..errors import InputError
from ..files import write_file
from ..stage.markdown import plain
from ..stage.view import Numbers, View
from .picture import captioned
from .tables import as_csv
from .web_page import section, web_page

_FORMATS = (".svg", ".png", ".html", ".csv")


class PortableView:
    """One question, one picture and one answer. As a cell's result in Jupyter, it draws itself."""

    def __init__(self, view: View) -> None:
        assert view.figure and view.numbers
        self._view = view
        self._numbers: Numbers = view.numbers()
        self.question = view.question
        self.answer, self.evidence = plain(view.answer), plain(view.evidence)
        self.tables = {name: pd.DataFrame(table) for name, table in self._numbers.tables.items()}

    def __repr__(self) -> str:
        return f"{self.question}\n{self.answer} {self.evidence}".strip()

    def _repr_html_(self) -> str:
        """In a frame of its own, so that neither its scripts nor its styles meet the notebook's."""
        style = "width: 100%; height: 640px; border: none"
        return (
            f'<iframe sandbox="allow-scripts" title="{escape(self.question)}" style="{style}" '
            f'srcdoc="{escape(self._page())}"></iframe>'
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """The name's ending picks the format."""
        file = Path(path).expanduser()
        match file.suffix.lower():
            case ".svg":
                data = captioned(self._view).svg.encode()
            case ".png":
                data = vl_convert.svg_to_png(captioned(self._view).svg, scale=2)
            case ".html":
                data = self._page().encode()
            case ".csv":
                data = as_csv(self._view, self._numbers)
            case _:
                raise InputError(f"{file.name} must end in one of {', '.join(_FORMATS)}.")
        write_file(file, data)

    def _page(self) -> str:
        return web_page(self.question, [section(self._view)])
