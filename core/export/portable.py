"""A View outside the app: in a notebook, or saved to a file."""

import os
import textwrap
from html import escape
from pathlib import Path

import pandas as pd
import vl_convert

from ..errors import InputError
from ..files import write_atomically
from ..plot.figure import Spec
from ..stage.markdown import first_sentence, plain
from ..stage.view import Numbers, View
from .tables import as_csv
from .web_page import origin, section, web_page

_LINE = 110  # characters of a caption
_FORMATS = (".svg", ".png", ".html", ".csv")


class PortableView:
    """One question, one picture and one answer. As a cell's result in Jupyter, it draws itself."""

    def __init__(self, view: View) -> None:
        assert view.figure and view.numbers
        self._view, self._figure = view, view.figure
        self._numbers: Numbers = view.numbers()
        self.question = view.question
        self.answer, self.evidence = first_sentence(view.said)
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
                data = vl_convert.vegalite_to_svg(self._captioned()).encode()
            case ".png":
                data = vl_convert.vegalite_to_png(self._captioned(), scale=2)
            case ".html":
                data = self._page().encode()
            case ".csv":
                data = as_csv(self._view, self._numbers)
            case _:
                raise InputError(f"{file.name} must end in one of {', '.join(_FORMATS)}.")
        try:
            write_atomically(file, data)
        except OSError as error:
            raise InputError(f"Cannot write {file}: {error.strerror}.") from error

    def _page(self) -> str:
        return web_page(self.question, [section(self._view)], [self._figure])

    def _captioned(self) -> Spec:
        spec, texts = self._figure.with_data(), (plain(self._view.said), origin(self._view))
        lines = [line for text in texts for line in textwrap.wrap(text, _LINE)]
        title = {"text": self.question, "subtitle": lines, "anchor": "start", "offset": 14}
        # Only a browser needs to be told that the pictures have loaded.
        config = {name: value for name, value in spec["config"].items() if name != "image"}
        return spec | {"title": title | {"fontSize": 22}, "config": config, "padding": 16}
