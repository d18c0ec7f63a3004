"""Train on an uploaded treebank or text, and keep the model."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

import core
from charts.own_run import own_run_figure
from charts.words import shorten
from core.sources import saved
from core.sources.own_model import OwnModel
from core.training.corpus import HELD_OUT_SHARE, MOST_HELD_OUT
from core.training.loop import train
from core.training.masked_task import MASKED_SHARE, MaskedTask
from core.training.own_run import time_left
from core.training.parsing_task import ParsingTask
from ui import settings, snippets, state
from ui.file_box import UPLOAD_MEGABYTES, file_box
from ui.jobs import waiting_line
from ui.markdown import escaped, literal
from ui.models import Choice
from ui.own_models import SLOTS, own_models
from ui.own_training import Training, Workshop, workshop
from ui.scene import Scene
from ui.settings import Setting
from ui.stage import Numbers, Stage

_KNOBS: tuple[Setting[Any], ...] = (
    settings.OWN_HEADS,
    settings.OWN_D_MODEL,
    settings.OWN_POSITIONS,
    settings.OWN_LAYERS,
    settings.EPOCHS,
)


def _your_own_data(stage: Stage, _: Choice) -> None:
    shop = workshop()
    stage.side.add(file_box, "A treebank, a text or a saved model", "own_file", _take)
    epochs = stage.side.menus(*_KNOBS)[-1]
    stage.side.whole_number(settings.TRAIN_SEED)
    training, stage.is_live = shop.training, bool(shop.busy_slot)
    model = own_models().by_slot().get(shop.latest_slot)
    _buttons(stage, shop, model)
    stage.below.add(_your_models, shop.busy_slot)
    stage.model_line = _model_line(shop, model)

    losses, scores = (list(training.losses), list(training.scores)) if training else ([], [])
    stage.chart(
        own_run_figure(
            stage.palette,
            losses,
            scores,
            training.baseline if training else None,
            training.epochs if training else epochs,
            training.steps if training else 0,
            _progress(training),
        )
    )
    stage.takeaway(shop.fault or _standing(shop, model))
    tables = {"scores": pd.Series(scores, range(1, len(scores) + 1)), "losses": losses}
    stage.numbers = lambda: Numbers(tables, _snippet(training, len(scores)) if training else "")
    stage.method(
        r"\text{loss} = -\log p(\text{the word's head}) \quad \text{or} \quad "
        r"-\log p(\text{the masked word})",
        f"Upload up to {UPLOAD_MEGABYTES} MB, in any language. A CoNLL-U treebank trains a parser, "
        "on that file alone; its score is the share of words "
        "whose likeliest head is right, and the baseline is the best fixed offset. Plain text "
        f"trains it to guess the {MASKED_SHARE:.0%} of words that are masked, against always the "
        f"commonest word; such a model cannot parse. {HELD_OUT_SHARE:.0%} of the different "
        f"sentences are held out, up to {MOST_HELD_OUT}.\n\nYou can keep {len(SLOTS)} models. They "
        "last through a reload but not through a restart of the app, so download those that "
        "matter. The sample is easy: a small model-written grammar makes its sentences and labels.",
    )


def _snippet(training: Training, finished_epochs: int) -> str:
    name = repr(training.file_name)
    reading = f"data = open({name}, 'rb').read()"
    if training.is_on_sample:
        reading = "from core.training.sample_treebank import sample_treebank\n"
        reading += "data = sample_treebank()"
    until_stopped = f"[:{finished_epochs}]" if finished_epochs < training.epochs else ""
    return (
        "from core.training.corpus import read_corpus\n"
        "from core.training.own_run import OwnRun\n"
        f"{reading}\n"
        f"corpus = read_corpus(data, {name}, 'The file', lambda share: None)\n"
        f"config = {snippets.config(training.config)}\n"
        f"run = OwnRun(corpus, config, epochs={training.epochs}, seed={training.seed})\n"
        f"scores = [run.model.history.score for ended in run.advance() if ended]{until_stopped}"
    )


def _take(name: str, data: bytes) -> None:
    shop = workshop()
    shop.fault = ""
    if data.startswith(b"PK\x03") or name.lower().endswith(".zip"):
        state.put(settings.MODEL, shop.take_model(data))
    else:
        shop.take_data(name, data)


def _start() -> None:
    heads, d_model, positions, layers, epochs = (state.get(knob) for knob in _KNOBS)
    config = core.Config(heads=heads, d_model=d_model, positions=positions, layers=layers)
    workshop().start(config, epochs, state.get(settings.TRAIN_SEED))


def _buttons(stage: Stage, shop: Workshop, model: OwnModel | None) -> None:
    if model and not stage.is_live:
        stage.bar.add(_model_buttons, shop.latest_slot, model, "latest")
    if shop.training and stage.is_live:
        stage.bar.add(st.button, "Stop", key="train", on_click=shop.training.job.stop)
    else:
        stage.bar.add(st.button, "Train", key="train", type="primary", on_click=_start)


def _model_buttons(slot: str, model: OwnModel, key: str) -> None:
    def show() -> None:
        state.put(settings.MODEL, slot)
        if held_out := own_models().held_out.get(slot):
            first = next((tree for tree in held_out if 6 <= len(tree) <= 12), held_out[0])
            state.put(settings.TEXT, " ".join(word.form for word in first))
        state.go_to("attention", "matrix")

    st.button("See its attention", key=f"see_{key}", on_click=show)
    st.download_button(
        "Download",
        partial(saved.to_bytes, model),
        f"{model.name}.zip",
        "application/zip",
        key=f"download_{key}",
        on_click="ignore",
    )


def _your_models(busy_slot: str) -> None:
    def remove(slot: str) -> None:
        own_models().remove(slot)
        workshop().fault = ""
        if state.get(settings.MODEL) == slot:
            state.put(settings.MODEL, settings.MODEL.default)

    for slot, model in own_models().by_slot().items():
        if slot != busy_slot:
            with st.container(horizontal=True, vertical_alignment="center", border=True):
                st.markdown(f"**{model.name}**, {model.provenance}", width="stretch")
                _model_buttons(slot, model, slot)
                st.button("Remove", key=f"remove_{slot}", on_click=remove, args=(slot,))


def _model_line(shop: Workshop, model: OwnModel | None) -> str:
    file = literal(shorten(shop.file.name)) if shop.upload else "a made-up Hindi sample"
    first = f"**{model.name}**, {model.provenance}" if model else "**No model yet**"
    return f"{first}  \nThe data is {file}. {shop.file.summary}"


def _progress(training: Training | None) -> tuple[float, str]:
    if training is None:
        return 0, "not started"
    if not training.job.is_active:
        is_done = len(training.scores) == training.epochs
        return len(training.losses) / max(1, training.steps), "finished" if is_done else "stopped"
    if not training.steps:
        return training.share_read, f"reading the file: {training.share_read:.0%}"
    share = len(training.losses) / training.steps
    return share, f"{share:.0%}, {time_left(training.seconds_left)}"


def _standing(shop: Workshop, model: OwnModel | None) -> str:
    training = shop.training
    if training and training.job.is_active and training.job.place_in_line:
        return waiting_line(training.job)
    failure = escaped(training.job.failure) if training else ""
    if model:
        history = model.history
        return (
            f"{failure} After epoch {history.epochs}, it **{history.outcome}**, where the baseline "
            f"gets {history.baseline:.1f}%. It is now in the sidebar of the other pages."
        )
    if shop.busy_slot:
        return "The model is scored, and kept, after every epoch. You can go to other pages."
    return failure or (
        f"Press Train, or first upload your own treebank or text, of up to {UPLOAD_MEGABYTES} MB. "
        "A model that you downloaded goes into the same box."
    )


YOUR_OWN_DATA = Scene(
    "own-data",
    "Your own data",
    "Can it learn your language?",
    _your_own_data,
    [train, ParsingTask.losses, MaskedTask.losses],
    source="It trains its own.",
    trains=True,
    start=_start,
)
