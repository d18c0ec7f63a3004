"""An upload box that hands its file over and then forgets it."""

from collections.abc import Callable

import streamlit as st

import core
from core.stage.host import UPLOAD_MEGABYTES
from core.stage.markdown import escaped
from ui.internals import release_upload


def file_box(
    label: str, name: str, take: Callable[[str, bytes], None], megabytes: int = UPLOAD_MEGABYTES
) -> None:
    """`take` gets the file's name and bytes. If it refuses them, the reason shows under the box."""
    uploads, fault = st.session_state.get(name, (0, ""))
    key = f"{name}_{uploads}"  # a new key is the only way to empty the box

    def hand_over() -> None:
        if not (file := st.session_state.get(key)):
            return
        st.session_state[name] = uploads + 1, ""
        try:
            take(file.name, file.getvalue())
        except core.InputError as error:
            st.session_state[name] = uploads + 1, str(error)
        finally:
            release_upload(file.file_id)

    st.file_uploader(label, key=key, on_change=hand_over, max_upload_size=megabytes)
    if fault:
        st.warning(escaped(fault))
