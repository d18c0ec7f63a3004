"""An upload box that hands its file over and then forgets it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.stage.host import UPLOAD_MEGABYTES
from ui import state
from ui.internals import release_upload, session_value


def file_box(
    label: str, name: str, take: Callable[[str, bytes], None], megabytes: int = UPLOAD_MEGABYTES
) -> None:
    """`take` gets the file's name and bytes."""
    uploads = st.session_state.get(name, 0)
    key = f"{name}_{uploads}"  # a new key is the only way to empty the box

    def hand_over() -> None:
        if file := session_value(key):
            state.tab().edits.append(partial(take, file.name, file.getvalue()))
            st.session_state[name] = uploads + 1
            release_upload(file.file_id)

    st.file_uploader(label, key=key, on_change=hand_over, max_upload_size=megabytes)
