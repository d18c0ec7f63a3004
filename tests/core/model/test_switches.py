from dataclasses import replace

import pytest
import torch
from samples import FLAGSHIP
from torch.testing import assert_close

import core
from core.experiments.parts import PARTS
from core.model.positions import position_angles, rotate_by_position


@pytest.mark.parametrize("part", PARTS.values(), ids=list(PARTS))
def test_switching_off_equals_building_without(part):
    """One seed gives both models the same weights, so only the switch differs."""
    whole = core.untrained(core.Config(), seed=3)
    without = core.untrained(part.trained_without, seed=3).trace(FLAGSHIP).output
    assert_close(whole.trace(FLAGSHIP, part.switched_off).output, without)
    assert not torch.allclose(whole.trace(FLAGSHIP).output, without, atol=1e-3)


@pytest.mark.parametrize(("divisor", "number"), [("1", 1), ("sqrt(d_k)", 4), ("d_k", 16)])
def test_the_divisor(model, divisor, number):
    attention = model.trace(FLAGSHIP, core.Intervention(divisor=divisor)).layers[1].attention
    assert_close(attention.scaled_scores, attention.scores / number)


def test_each_switch_removes_its_own_step(model):
    def first_layer(**switches):
        return model.trace(FLAGSHIP, core.Intervention(**switches)).layers[0]

    bare = first_layer(layer_norm=False, residuals=False, feed_forward=False)
    assert_close(bare.output, bare.attention.projected)
    plain = first_layer(layer_norm=False)
    assert_close(plain.output, plain.input + plain.attention.projected + plain.feed_forward.output)
    assert_close(first_layer(positions=False).input, model.trace(FLAGSHIP).embeddings)


def test_a_causal_model_ignores_later_words():
    model = core.load("d64-h4-sinusoidal-causal")
    assert_close(
        model.trace(FLAGSHIP).output[:, :3], model.trace("The man saw").output, atol=1e-4, rtol=0
    )


def test_rotary_positions_multiply_each_pair_by_a_unit_complex_number():
    vectors = torch.randn(9, 8, generator=torch.Generator().manual_seed(0), dtype=torch.float64)
    turned = torch.view_as_complex(vectors.view(9, 4, 2)) * torch.exp(
        1j * position_angles(9, 8, 10_000)
    )
    assert_close(rotate_by_position(vectors), torch.view_as_real(turned).flatten(1))


def test_a_rotary_models_scores_depend_on_the_offset_alone():
    trace = core.load("d64-h4-rotary").trace("dog dog dog dog dog")
    scores = trace.layers[0].attention.scores
    assert trace.positions.eq(0).all()
    assert_close(scores[..., 1:, 1:], scores[..., :-1, :-1], atol=1e-4, rtol=0)
    assert scores[..., 0, :].std(dim=-1).min() > 1e-3


def test_a_short_learned_table_refuses_a_longer_text_in_words():
    config = replace(core.Config(positions="learned"), max_length=4)
    with pytest.raises(core.InputError, match="limit is 4"):
        core.untrained(config).trace(FLAGSHIP)
