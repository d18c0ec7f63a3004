"""How heads share a layer's width."""

from dataclasses import replace

from ....experiments.layer_flow import head_flow
from ....experiments.layer_sizes import PAPER, attention_sizes
from ....model.attention import MultiHeadAttention
from ....model.config import NO_INTERVENTION
from ....stage import Choice, Numbers, Part, Scene, Stage, settings, snippets
from ....stage.choice import traced, untrained
from .figure import heads_figure


def _many_heads(stage: Stage, choice: Choice) -> None:
    model, layer = choice.model, choice.layer - 1
    if stage.bar.buttons(settings.SIZE) == "paper":
        model, layer = untrained(PAPER, choice.seed), 0
        stage.bar.note("One untrained layer")
    config = model.config
    trace = traced(model, choice.text, NO_INTERVENTION)
    shared, heads = head_flow(model, trace, layer)
    stage.chart(heads_figure(stage.palette, shared, heads, trace.tokens))

    sizes = attention_sizes(config)
    one_head = attention_sizes(replace(config, heads=1))["total"]
    stage.takeaway(
        "Nothing extra: heads divide the width between them, so the layer stays the same size."
        if one_head == sizes["total"]
        else "Here, they change the size of the layer.",
        f"Each head is {config.d_k} wide. The layer's matrices hold **{sizes['total']:,}** "
        f"numbers, biases aside. With a single head they would hold **{one_head:,}**.",
    )
    stage.numbers = lambda: Numbers(
        {name: shared[name] for name in ("output", "input", "concatenated")}
        | {f"head {n}, {name}": t for n, own in enumerate(heads, 1) for name, t in own.items()},
        f"{snippets.trace(choice, model=model)}\n"
        f"attention = trace.layers[{layer}].attention\n"
        "concatenated = torch.cat(list(attention.output[0]), -1)  # the heads, side by side\n"
        "output = attention.projected[0]",
    )
    stage.method(
        r"\text{head}_i = \mathrm{Attention}(X @Q{W_Q^i},\, X @K{W_K^i},\, X @V{W_V^i}) \qquad "
        r"\text{output} = [\text{head}_1, \dots, \text{head}_h]\, W_O",
        f"With biases, the layer's attention has {sizes['total_with_bias']:,} parameters. The "
        "pictures are this sentence's real matrices, with a row for each word, stretched to fit. "
        "Orange is positive and blue is negative, each on its own scale; weights run from 0 to "
        "1. *The paper's* is the size of the base model of Vaswani et al. 2017, d_model "
        f"{PAPER.d_model} with {PAPER.heads} heads, with random weights.",
    )


SCENE = Scene(
    "many-heads",
    "Many heads",
    "What do more heads cost?",
    _many_heads,
    [MultiHeadAttention.forward, MultiHeadAttention.split, MultiHeadAttention.concatenate],
    shows="Split, attend, concatenate and project, with shapes",
    place=4,
    part=Part.ATTENTION,
    settings=[settings.SIZE],
    uses_layer=True,
)
