"""One folder for each scene, in a folder for its page. `core.scenes()` lists them."""

import sys
from types import ModuleType

import pandas as pd


class _Listing(ModuleType):
    """This package is also the function of the same name."""

    def __call__(self) -> pd.DataFrame:
        from ..stage.catalogue import PAGES, scenes_of  # only now, since it imports the drawing kit

        rows = [(page, s.name, s.question) for page in PAGES for s in scenes_of(page).values()]
        return pd.DataFrame(rows, columns=["page", "scene", "question"])


sys.modules[__name__].__class__ = _Listing
