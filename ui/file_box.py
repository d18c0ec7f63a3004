"""An upload box that hands its file over and then forgets it."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

import core

from .markdown import escaped

UPLOAD_MEGABYTES = 50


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
            _release(file.file_id)

    st.file_uploader(label, key=key, on_change=hand_over, max_upload_size=megabytes)
    if fault:
        st.warning(escaped(fault))


def _release(file_id: str) -> None:
    """Or Streamlit would hold every upload until the session ends."""
    context = get_script_run_ctx()
    if context and (remove := getattr(context.uploaded_file_mgr, "remove_file", None)):
        remove(context.session_id, file_id)
