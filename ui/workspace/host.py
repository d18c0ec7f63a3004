"""Hands this viewer's models, files and runs to a scene, and carries out its commands."""

from collections.abc import Mapping
from contextlib import suppress

import streamlit as st

from core.errors import InputError
from core.parsing.treebank import sentences_in
from core.stage.commands import (
    Command,
    RemoveOwnModel,
    SteerRuns,
    StopOwnTraining,
    TrainOwnModel,
    Verb,
)
from core.stage.host import Host, OwnData, Runs, Upload
from core.stage.measured import MOST_WORDS, leading
from core.training.toy_task import Toy

from .own_models import own_models
from .own_training import own_files
from .toy_runs import playback_of

_TREEBANK, _NO_UPLOAD = "uploaded_treebank", Upload()


class _ViewersHost(Host):
    def runs(self, toys: Mapping[str, Toy], seed: int, until: int) -> Runs:
        playback = playback_of(toys, seed)
        if playback.job is None and until > 0:  # a link to a step that is yet to be reached
            playback.play(until)
        return playback

    def own_data(self) -> OwnData:
        return own_files().now()


def host() -> Host:
    own = own_models()
    return _ViewersHost(own.by_slot(), own.held_out, st.session_state.get(_TREEBANK, _NO_UPLOAD))


def take_treebank(_: str, data: bytes) -> None:
    st.session_state[_TREEBANK] = Upload(list(leading(sentences_in(data, "The file"), MOST_WORDS)))


def forget_treebank() -> None:
    st.session_state.pop(_TREEBANK, None)


def carry_out(command: Command) -> None:
    match command:
        case SteerRuns(verb, toys, seed):
            with suppress(InputError):  # the scene meets the same error, and shows it
                playback = playback_of(toys, seed, afresh=verb in (Verb.RESET, Verb.RESTART))
                if verb in (Verb.PLAY, Verb.RESTART):
                    playback.play()
                elif verb is Verb.STEP:
                    playback.step()
                else:
                    playback.pause()
        case TrainOwnModel(config, epochs, seed):
            own_files().start(config, epochs, seed)
        case StopOwnTraining():
            own_files().stop()
        case RemoveOwnModel(slot):
            own_models().remove(slot)
            own_files().fault = ""
