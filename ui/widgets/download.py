"""Fetches a pretrained model on a click, as a job, so that no other click can stop it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.sources import hub
from core.sources.designs import designs
from core.stage.markdown import escaped, literal
from ui.actions import on_press
from ui.workspace.jobs import Checkpoint, Job


class _Download:
    def __init__(self, name: str) -> None:
        self.done = self.total = 0

        def fetch(checkpoint: Checkpoint) -> None:
            def note(done: int, total: int) -> None:
                self.done, self.total = done, total
                checkpoint()

            hub.fetch(name, note)

        self.job = Job(fetch)


_DOWNLOADS: dict[str, _Download] = {}  # shared by all viewers


def offer_download(name: str) -> None:
    """In place of a chart that needs this model."""
    if name not in _DOWNLOADS:
        st.info(
            f"This needs {literal(name)}, which is not on this machine yet. The small models "
            "need no download."
        )
    download_button([name], "it")


def download_button(names: Sequence[str], called: str, key: str = "download") -> None:
    downloads = {name: _DOWNLOADS[name] for name in names if name in _DOWNLOADS}
    if any(download.job.is_active for download in downloads.values()):
        _show_progress(downloads)
        return
    for failure in {download.job.failure for download in downloads.values()} - {""}:
        st.warning(escaped(failure))
    sizes = [designs()[name]["download_bytes"] for name in names if name in designs()]
    size = f" ({sum(sizes) / 1e6:,.0f} MB)" if len(sizes) == len(names) else ""
    st.button(
        f"Download {called}{size}",
        key=key,
        type="primary",
        on_click=on_press(partial(_start, names)),
    )


def _start(names: Sequence[str]) -> None:
    for name in names:
        if name not in _DOWNLOADS or not _DOWNLOADS[name].job.is_active:
            _DOWNLOADS[name] = _Download(name)


@st.fragment(run_every=0.5)
def _show_progress(downloads: dict[str, _Download]) -> None:
    if not any(download.job.is_active for download in downloads.values()):
        st.rerun()
    for name, each in downloads.items():
        line = hub.progress_line(each.done, each.total) if each.total else "connecting"
        st.progress(min(1.0, each.done / (each.total or 1)), f"Downloading {literal(name)}: {line}")
