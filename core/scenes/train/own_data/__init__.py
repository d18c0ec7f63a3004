"""Train on an uploaded treebank or text, and keep the model."""

from typing import Any

import pandas as pd

from ....model.config import POSITION_KINDS, Config
from ....plot.words import shorten
from ....sources.own_model import OwnModel
from ....stage import (
    Button,
    Change,
    Choice,
    FileBox,
    Numbers,
    Scene,
    Setting,
    Stage,
    settings,
    snippets,
)
from ....stage.commands import RemoveOwnModel, StopOwnTraining, TrainOwnModel
from ....stage.controls import Control, Note, Row, SaveModel
from ....stage.host import SLOTS, UPLOAD_MEGABYTES, OwnData, OwnProgress, sample_file
from ....stage.markdown import literal
from ....training.corpus import HELD_OUT_SHARE, MOST_HELD_OUT
from ....training.loop import train
from ....training.masked_task import MASKED_SHARE, MaskedTask
from ....training.own_run import time_left
from ....training.parsing_task import ParsingTask
from .figure import own_run_figure

OWN_HEADS = Setting("own_heads", "Heads", settings.HEADS.default, settings.HEADS.allowed)
OWN_D_MODEL = Setting("own_d_model", "Width", settings.D_MODEL.default, settings.D_MODEL.allowed)
OWN_POSITIONS = Setting("own_positions", "Positions", settings.POSITIONS.default, POSITION_KINDS)
OWN_LAYERS = Setting("own_layers", "Layers", Config().layers, (1, 2, 3, 4, 6))
EPOCHS = Setting("epochs", "Epochs", 6, (1, 3, 6, 14, 30))

_KNOBS: tuple[Setting[Any], ...] = (
    OWN_HEADS,
    OWN_D_MODEL,
    OWN_POSITIONS,
    OWN_LAYERS,
    EPOCHS,
)


def _your_own_data(stage: Stage, _: Choice) -> None:
    own = stage.host.own_data()
    stage.side.add(FileBox.OWN_DATA)
    heads, d_model, positions, layers, epochs = stage.side.menus(*_KNOBS)
    config = Config(heads=heads, d_model=d_model, positions=positions, layers=layers)
    seed = stage.side.whole_number(settings.TRAIN_SEED)
    training, model = own.progress, own.models.get(own.latest_slot)
    busy_slot = training.slot if training and training.is_active else ""
    stage.is_live, stage.start = (
        bool(busy_slot),
        Change(command=TrainOwnModel(config, epochs, seed)),
    )
    if busy_slot:
        stage.bar.add(Button("Stop", "train", Change(command=StopOwnTraining())))
    else:
        stage.bar.add(*_model_buttons(stage, own.latest_slot, model, "latest") if model else ())
        stage.bar.add(Button("Train", "train", stage.start, primary=True))
    stage.below.add(*(_model_row(stage, s, m) for s, m in own.models.items() if s != busy_slot))
    stage.model_line, stage.record = _model_line(own, model)
    stage.selection = f"Epochs: {training.epochs}; Seed: {training.seed}" if training else "no run"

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
    stage.takeaway(*_standing(training, model))
    tables = {"scores": pd.Series(scores, range(1, len(scores) + 1)), "losses": losses}
    stage.numbers = lambda: Numbers(tables, _snippet(training, len(scores)) if training else "")
    stage.method(
        r"\text{loss} = -\log p(\text{the word's link}) \quad \text{or} \quad "
        r"-\log p(\text{the masked word})",
        f"Upload up to {UPLOAD_MEGABYTES} MB, in any language. A CoNLL-U treebank trains a parser, "
        "on that file alone; its score is the share of words "
        "whose likeliest link is right, and the baseline is the best fixed offset. Plain text "
        f"trains it to guess the {MASKED_SHARE:.0%} of words that are masked, against always the "
        f"commonest word; such a model cannot parse. {HELD_OUT_SHARE:.0%} of the different "
        f"sentences are held out, up to {MOST_HELD_OUT}.\n\nYou can keep {len(SLOTS)} models. They "
        "are saved after every epoch, for this browser. The sample is easy: a small "
        "model-written grammar makes its sentences and labels.",
    )


def _snippet(training: OwnProgress, finished_epochs: int) -> str:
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


def _model_buttons(stage: Stage, slot: str, model: OwnModel, key: str) -> list[Control]:
    values: dict[Setting[Any], str] = {settings.MODEL: slot}
    if held_out := stage.host.held_out.get(slot):
        first = next((tree for tree in held_out if 6 <= len(tree) <= 12), held_out[0])
        values[settings.TEXT] = " ".join(word.form for word in first)
    see = Button("See its attention", f"see_{key}", Change(values, scene="matrix"))
    return [see, SaveModel(model, f"download_{key}")]


def _model_row(stage: Stage, slot: str, model: OwnModel) -> Row:
    unpick = {settings.MODEL: settings.MODEL.default} if stage.choice.source == slot else {}
    remove = Button("Remove", f"remove_{slot}", Change(unpick, RemoveOwnModel(slot)))
    record = Note(f"**{model.name}**, {model.provenance}", is_aside=False)
    return Row([record, *_model_buttons(stage, slot, model, slot), remove], framed=True)


def _model_line(own: OwnData, model: OwnModel | None) -> tuple[str, str]:
    def called(name: str, is_sample: bool) -> str:
        return "a made-up Hindi sample" if is_sample else literal(shorten(name))

    record = f"**{model.name}**, {model.provenance}" if model else ""
    if run := own.progress:
        line = f"This run: **{run.config.name}**, {run.config.layers} layers, on "
        return f"{line}{called(run.file_name, run.is_on_sample)}.", record
    if model:
        return f"You loaded **{model.name}**.", record
    return (
        f"No model yet. The data is {called(own.file.name, own.file is sample_file())}. "
        f"{own.file.summary}",
        "",
    )


def _progress(training: OwnProgress | None) -> tuple[float, str]:
    if training is None:
        return 0, "not started"
    if not training.is_active:
        is_done = len(training.scores) == training.epochs
        return len(training.losses) / max(1, training.steps), "finished" if is_done else "stopped"
    if not training.steps:
        return training.share_read, f"reading the file: {training.share_read:.0%}"
    share = len(training.losses) / training.steps
    return share, f"{share:.0%}, {time_left(training.seconds_left)}"


def _standing(training: OwnProgress | None, model: OwnModel | None) -> tuple[str, str]:
    hold_up = training.hold_up if training else ""
    if model:
        history = model.history
        is_better = history.score > history.baseline
        return (
            "Yes: it beats a blind guess, and is now in the sidebar of the other pages."
            if is_better
            else "Not yet: it does no better than a blind guess.",
            f"{hold_up} After epoch {history.epochs}, it **{history.outcome}**, where that guess "
            f"gets {history.baseline:.1f}%.".strip(),
        )
    if training and training.is_active:
        return (
            "It is training. You can go to other pages meanwhile.",
            hold_up or "The model is scored, and kept, after every epoch.",
        )
    return (
        "Press Train to find out, or first upload sentences of your own.",
        hold_up
        or (
            f"The box takes plain text or a treebank of up to {UPLOAD_MEGABYTES} MB, or a model "
            "that you downloaded."
        ),
    )


SCENE = Scene(
    "own-data",
    "Your own data",
    "Can it learn your language?",
    _your_own_data,
    [train, ParsingTask.losses, MaskedTask.losses],
    shows="A model trained on your treebank or text",
    place=3,
    settings=[OWN_HEADS, OWN_D_MODEL, OWN_POSITIONS, OWN_LAYERS, EPOCHS, settings.TRAIN_SEED],
    source="It trains its own.",
    trains=True,
)
