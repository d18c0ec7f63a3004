"""All Python that uses what Streamlit does not publish. `ui/static` has what relies on its DOM."""

from pathlib import Path
from typing import Any

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def static(name: str) -> str:
    return (Path(__file__).with_name("static") / name).read_text(encoding="utf-8")


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def session_value(key: str) -> Any:
    """For a callback, which a look into `st.session_state` would end if another click waits."""
    context = get_script_run_ctx()
    return (
        context.session_state._state[key]
        if context and key in context.session_state._state
        else None
    )


def is_connected(session: str) -> bool:
    return runtime.exists() and runtime.get_instance().is_active_session(session) is True


def release_upload(file_id: str) -> None:
    """Or Streamlit would hold every upload until the session ends."""
    context = get_script_run_ctx()
    if context and (remove := getattr(context.uploaded_file_mgr, "remove_file", None)):
        remove(context.session_id, file_id)
