"""Draws a View's question, its result and its method."""

import logging

import streamlit as st

from core.errors import InputError
from core.sources.hub import NotDownloadedError
from core.stage.view import View
from core.text.tokens import EmptyTextError

from . import controls
from .chart import show_chart
from .download import offer_download

_LOG = logging.getLogger(__name__)


def show_question(view: View) -> None:
    with st.container(key="scene_bar", horizontal=True, vertical_alignment="center"):
        st.subheader(view.heading, anchor=False, width="stretch")
        controls.show(view.bar.all)


def show_result(view: View) -> None:
    """The answer comes straight after the chart, which is how the style sheet finds it."""
    show_chart(view)
    if view.answer:
        st.markdown(f"{view.answer} {view.evidence}")
    match view.fault:
        case EmptyTextError():
            st.info(str(view.fault))
        case NotDownloadedError(name=name):
            offer_download(name)
        case InputError():
            st.warning(str(view.fault))
        case Exception():  # our own fault: the lecture should still go on
            _LOG.error("The scene %s failed", view.name, exc_info=view.fault)
            st.error("This scene failed at these settings. The terminal says why.")


def show_method(view: View) -> None:
    if view.formula:
        # Two elements, so that a change of wording does not typeset the formula again.
        st.markdown(f"$$\n{view.formula}\n$$")
        st.markdown(view.explanation)
