"""What a viewer did, carried out in order at the start of the next run.

Streamlit calls back in the order of the page, so a click could act before the edit that it ended.
"""

import base64
import logging
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from html import escape

from core.errors import InputError
from core.stage.markdown import escaped
from ui.state import tab

Verbs = Mapping[str, Callable[[str], None]]  # what "verb argument" from the browser does
_LOG = logging.getLogger(__name__)


def on_press(action: Callable[[], None]) -> Callable[[], None]:
    """A callback for a button."""
    return lambda: tab().presses.append(action)


def carry_out(verbs: Verbs) -> None:
    own = tab()
    while own.edits or own.presses:
        own.has_acted = True
        action = own.edits.pop(0) if own.edits else own.presses.pop(0)
        with faults_as_messages():
            if not isinstance(action, str):
                action()
            elif (verb := action.partition(" ")[0]) in verbs:
                verbs[verb](action.partition(" ")[2])


@contextmanager
def faults_as_messages() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        tab().messages.append(escaped(str(error)))
    except Exception:  # our own fault: the lecture should still go on
        _LOG.exception("An action failed")
        tab().messages.append("That did not work. The terminal says why.")


def button(label: str, action: str, look: str = "", is_possible: bool = True) -> str:
    """As HTML, which costs the browser far less than a widget. `browser.js` reports the press."""
    state = "" if is_possible else " disabled"
    return f'<button class="{look}" data-do="{escape(action)}"{state}>{escape(label)}</button>'


def download(name: str, data: bytes) -> None:
    """Made when it is asked for, after any edit, and so never out of date."""
    tab().download = {
        "id": secrets.token_hex(4),
        "name": name,
        "data": base64.b64encode(data).decode(),
    }
