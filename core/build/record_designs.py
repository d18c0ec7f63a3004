"""Records how each model on offer is built, from its config alone."""

from pathlib import Path
from typing import Any

import torch
import transformers

from ..sources import hub, library
from ..sources.designs import guess_in
from ..sources.shelf_files import write_json


def record_designs(out: Path) -> None:
    for name in hub.REVISIONS:
        hub.fetch(name, lambda *_: None)
    write_json(
        out, {"models": {name: design_of(hub.folder_of(name), name) for name in hub.REVISIONS}}
    )


def design_of(folder: Path, name: str) -> dict[str, Any]:
    """It builds the model with random weights, and looks at what is in a layer."""
    config = library.read_config(folder, name)
    network = transformers.AutoModel.from_config(config)  # type: ignore[no-untyped-call]
    stack, shape = (
        network.get_encoder() if config.is_encoder_decoder else network,
        library.shape_of(config),
    )
    layer = next(part for part in stack.modules() if isinstance(part, torch.nn.ModuleList))[-1]
    norm = next(part for part in layer.modules() if "Norm" in type(part).__name__)
    vector = torch.linspace(0, 1, shape.d_model)
    sizes = [sorted(matrix.shape) for matrix in layer.parameters() if matrix.dim() == 2]
    guess = guess_in(config.to_dict())
    return {
        "download_bytes": (folder / hub.WEIGHTS).stat().st_size,
        "guess": guess and guess.name,
        "layers": shape.layers,
        "heads": shape.heads,
        "key_heads": getattr(config, "num_key_value_heads", shape.heads),
        "positions": shape.positions,
        "norm_first": any("Norm" in type(part).__name__ for part in stack.children()),
        "norm_centres": torch.allclose(norm(vector), norm(vector + 1), atol=1e-4),
        "feed_forward_matrices": sizes.count(max(sizes, key=lambda size: size[1])),
    }
