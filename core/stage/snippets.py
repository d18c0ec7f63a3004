"""Pieces of the Python that a screen offers. Whatever a viewer typed goes in through `repr`."""

from dataclasses import fields
from pathlib import Path

import pandas as pd

from ..model.config import Config
from ..sources import saved
from ..sources.model import Model
from ..text.pieces import TokenView
from . import settings
from .choice import Choice
from .offered import OFFERED
from .stage import Stage
from .view import Numbers, View

_IS_INSTALLED = not (Path(__file__).resolve().parents[2] / "pyproject.toml").exists()
_CORE = "attention_lab.core" if _IS_INSTALLED else "core"
_INTERNALS = "# This uses internals of Attention Lab, which a later release may change.\n"


def program(view: View, numbers: Numbers) -> str:
    """The scene's lines, between the imports that they need and a print."""
    first = next(iter(numbers.tables))
    lines = (numbers.snippet or _through_show(view, first)).split("\n")
    inner = [line.replace("core", _CORE, 1) for line in lines if line.startswith("from core.")]
    body = "\n".join(line for line in lines if not line.startswith("from core."))
    imports = {"torch": "import torch", "core": "import core"}
    if _IS_INSTALLED:
        imports["core"] = "from attention_lab import core"
    head = "\n".join([line for name, line in imports.items() if f"{name}." in body] + inner)
    return f"{_INTERNALS * bool(inner)}{head}\n\n{body}\nprint({first})\n"


def _through_show(view: View, table: str) -> str:
    assert isinstance(view, Stage)
    names = [setting.name for setting in view.declared]
    names += ["text"] if view.source else [*settings.SIDE_B, "query", "key", "word"]
    values = {name: repr(view.values[name]) for name in names if name in view.values}
    if not (view.source or view.choice.has_knobs):
        values["model"] = load(view.choice)
    arguments = "".join(f", {name}={value}" for name, value in values.items())
    return f"view = core.show({view.name!r}{arguments})\n{table} = view.tables[{table!r}]"


def config(shape: Config) -> str:
    usual = Config()
    names = (field.name for field in fields(shape))
    changed = (n for n in names if getattr(shape, n) != getattr(usual, n))
    return f"core.Config({', '.join(f'{name}={getattr(shape, name)!r}' for name in changed)})"


def load(choice: Choice) -> str:
    if choice.has_knobs:
        return _load_small(choice.model)
    if choice.source not in OFFERED or saved.is_saved(OFFERED[choice.source]):
        return f"core.load({choice.model.name + '.zip'!r})"
    name = OFFERED[choice.source]
    return f"core.load({choice.name if Path(name).exists() else name!r})"  # never the host's path


def trace(choice: Choice, intervention: str = "", model: Model | None = None) -> str:
    """`model` is a shelf or untrained one that the scene shows in place of the chosen."""
    loading = load(choice) if model is None or model is choice.model else _load_small(model)
    return f"model = {loading}\ntrace = model.trace({_arguments(choice, intervention)})"


def parse(choice: Choice, intervention: str = "") -> str:
    return (
        f"parse = {load(choice)}.parse({_arguments(choice, intervention)})\n"
        "arcs = parse.set_index(['word_index', 'word', 'head_index', 'head'])"
    )


def _arguments(choice: Choice, intervention: str) -> str:
    intervention = intervention or ("causal=True" if choice.mask == "causal" else "")
    return repr(choice.text) + f", core.Intervention({intervention})" * bool(intervention)


def _load_small(model: Model) -> str:
    if model.provenance.trained_on:
        return f"core.load({model.name!r})"
    return f"core.untrained({config(model.config)}, seed={model.provenance.seed})"


def head(choice: Choice, name: str = "weights") -> str:
    """The chosen head's weights, with the tokens as they are shown."""
    return (
        f"{trace(choice)}\n"
        f"{name} = trace.layers[{choice.layer - 1}].attention.weights[0, {choice.head - 1}]"
        f"{merged(choice.token_view, name)}"
    )


def merged(view: TokenView, name: str) -> str:
    """Lines that turn weights between pieces into weights between the tokens on show."""
    shown, pieces = view.members.shape
    if shown == pieces:
        return ""
    groups = [row.nonzero().flatten().tolist() for row in view.members]
    return (
        f"\nshown = {groups}  # the pieces of each token\n"
        f"{name} = torch.stack([{name}[..., group, :].mean(-2) for group in shown], -2)\n"
        f"{name} = torch.stack([{name}[..., group].sum(-1) for group in shown], -1)\n"
        f"{name} = {name} / {name}.sum(-1, keepdim=True)"
    )


def tensor(table: pd.DataFrame | pd.Series) -> str:
    return f"torch.tensor({table.to_numpy(dtype=float).tolist()}, dtype=torch.float64)"


def generator(seed: int) -> str:
    return f"generator = torch.Generator().manual_seed({seed})"
