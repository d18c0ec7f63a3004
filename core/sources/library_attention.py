"""The one function of ours that transformers calls, in place of each model's own attention."""

from dataclasses import dataclass, field, replace
from typing import Any

import torch
from torch import Tensor

from ..errors import InputError
from ..model.attention import scaled_dot_product_attention
from ..model.config import DIVISOR_POWERS, NO_INTERVENTION, Intervention
from ..model.trace import Heads


@dataclass
class Recorder:
    """Travels as a keyword of one forward call, so that the shared model is never changed."""

    intervention: Intervention = NO_INTERVENTION
    calls: list[Heads] = field(default_factory=list)  # in the order in which they were made


def attend(
    _module: torch.nn.Module,
    queries: Tensor,  # (batch, head, token, d_k)
    keys: Tensor,
    values: Tensor,
    mask: Tensor | None,
    scaling: float | None = None,
    position_bias: Tensor | None = None,
    recorder: Recorder | None = None,
    **others: Any,
) -> tuple[Tensor, Tensor]:
    if others.get("softcap") or others.get("s_aux") is not None:
        raise InputError("This model caps its scores or has attention sinks, which ours does not.")
    if (group := queries.shape[1] // keys.shape[1]) > 1:  # several heads share each key and value
        keys, values = keys.repeat_interleave(group, 1), values.repeat_interleave(group, 1)
    change, divisor = (
        recorder.intervention if recorder else NO_INTERVENTION,
        scaling and 1 / scaling,
    )
    if change.divisor:
        divisor = keys.shape[-1] ** DIVISOR_POWERS[change.divisor]
    if change.causal:
        earlier = torch.ones(queries.shape[-2], keys.shape[-2], dtype=torch.bool).tril()
        mask = earlier if mask is None else mask & earlier
    each = scaled_dot_product_attention(
        queries, keys, values, mask=mask, divisor=divisor, bias=position_bias
    )
    if recorder:
        if muted := change.muted_in(len(recorder.calls)):
            each = replace(each, output=each.output.index_fill(1, torch.tensor(muted), 0.0))
        recorder.calls.append(Heads(**vars(each), queries=queries, keys=keys, values=values))
    return each.output.transpose(1, 2).contiguous(), each.weights
