"""Fetches a pretrained model on a click, in a thread, so that no other click can stop it."""

from dataclasses import dataclass
from threading import Thread

import streamlit as st

import core
from core.sources import hub, top_parsers

from .markdown import literal


@dataclass
class _Download:
    done: int = 0
    total: int = 0
    is_running: bool = True
    failure: str = ""


_DOWNLOADS: dict[str, _Download] = {}  # shared by all viewers


def offer_download(name: str) -> None:
    """In place of a chart that needs this model."""
    if name not in _DOWNLOADS:
        st.info(f"{literal(name)} is not on this machine yet. The shelf's models need no download.")
    download_button(name, "it")


def download_button(name: str, called: str) -> None:
    download = _DOWNLOADS.get(name)
    if download and download.is_running:
        _show_progress(name, download)
        return
    sizes = {stored["model"]: stored["download_bytes"] for stored in top_parsers.descriptions()}
    size = f" ({sizes[name] / 1e6:,.0f} MB)" if name in sizes else ""
    if download and download.failure:
        st.warning(f"{download.failure} The shelf's models need no download.")
    label = f"Download {called}{size}"
    st.button(label, key="download", type="primary", on_click=_start, args=(name,))


def _start(name: str) -> None:
    if name in _DOWNLOADS and _DOWNLOADS[name].is_running:
        return
    download = _DOWNLOADS[name] = _Download()

    def note(done: int, total: int) -> None:
        download.done, download.total = done, total

    def fetch() -> None:
        try:
            hub.fetch(name, note)
        except core.InputError as error:
            download.failure = str(error)
        finally:
            download.is_running = False

    Thread(target=fetch, daemon=True).start()


@st.fragment(run_every=0.5)
def _show_progress(name: str, download: _Download) -> None:
    if not download.is_running:
        st.rerun()
    line = hub.progress_line(download.done, download.total) if download.total else "connecting"
    st.progress(
        min(1.0, download.done / (download.total or 1)), f"Downloading {literal(name)}: {line}"
    )
