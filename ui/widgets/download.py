"""Fetches a pretrained model on a click, as a job, so that no other click can stop it."""

import streamlit as st

from core.sources import hub, top_parsers
from core.stage.markdown import literal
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
        st.info(f"{literal(name)} is not on this machine yet. The shelf's models need no download.")
    download_button(name, "it")


def download_button(name: str, called: str) -> None:
    download = _DOWNLOADS.get(name)
    if download and download.job.is_active:
        _show_progress(name, download)
        return
    sizes = {stored["model"]: stored["download_bytes"] for stored in top_parsers.descriptions()}
    size = f" ({sizes[name] / 1e6:,.0f} MB)" if name in sizes else ""
    if download and download.job.failure:
        st.warning(f"{download.job.failure} The shelf's models need no download.")
    label = f"Download {called}{size}"
    st.button(label, key="download", type="primary", on_click=_start, args=(name,))


def _start(name: str) -> None:
    if name in _DOWNLOADS and _DOWNLOADS[name].job.is_active:
        return
    _DOWNLOADS[name] = _Download(name)


@st.fragment(run_every=0.5)
def _show_progress(name: str, download: _Download) -> None:
    if not download.job.is_active:
        st.rerun()
    line = hub.progress_line(download.done, download.total) if download.total else "connecting"
    st.progress(
        min(1.0, download.done / (download.total or 1)), f"Downloading {literal(name)}: {line}"
    )
