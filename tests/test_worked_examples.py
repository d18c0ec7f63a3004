"""Lecture-note examples, with values worked out in float64 and rounded to six decimals."""

import math

import pytest
import torch

import core
from core.experiments.dot_products import dot_product_spread, dot_products_of
from core.model.encoder import EncoderLayer
from core.model.norm import layer_norm
from core.model.positions import Positions
from ui.scenes.scaling import PAIRS_BY_HAND


def matrix(rows):
    return torch.tensor(rows, dtype=torch.float64)


def assert_matches(actual, expected):
    torch.testing.assert_close(actual.double(), matrix(expected), atol=1e-6, rtol=0)


def attend_to_scores(scores, d_k):
    """One query whose dot products with the keys are these scores."""
    query = torch.eye(1, d_k, dtype=torch.float64)
    keys = matrix(scores)[:, None] * query
    return core.scaled_dot_product_attention(query, keys, keys)


def count(module):
    return sum(parameter.numel() for parameter in module.parameters())


def test_the_cat_sat():
    words = matrix([[1, 0, 1, 0], [0, 1, 0, 1], [1, 1, 1, 1]])
    attention = core.scaled_dot_product_attention(words, words, words)
    assert_matches(attention.scores, [[2, 0, 2], [0, 2, 2], [2, 2, 4]])
    assert_matches(attention.scaled_scores, [[1, 0, 1], [0, 1, 1], [1, 1, 2]])
    assert_matches(
        attention.weights,
        [
            [0.422319, 0.155362, 0.422319],
            [0.155362, 0.422319, 0.422319],
            [0.211942, 0.211942, 0.576117],
        ],
    )
    assert_matches(
        attention.output, [[0.844638, 0.577681] * 2, [0.577681, 0.844638] * 2, [0.788058] * 4]
    )


def test_flying_arrows():
    words = matrix([[0, 1, 1, 1, 1, 0], [1, 1, 0, -1, -1, 1]])
    attention = core.scaled_dot_product_attention(*words.split(2, dim=1))
    assert_matches(attention.scores, [[1, -1], [2, -1]])
    assert_matches(attention.scaled_scores, [[0.707107, -0.707107], [1.414214, -0.707107]])
    assert_matches(attention.weights, [[0.80443, 0.19557], [0.892958, 0.107042]])
    assert_matches(attention.output, [[0.608859, 0.19557], [0.785916, 0.107042]])


def test_money_bank():
    attention = attend_to_scores([10, 32], d_k=2)
    assert_matches(attention.scaled_scores, [[7.071068, 22.627417]])
    assert_matches(attention.weights[0, 0].log10(), -6.756037)


@pytest.mark.parametrize(
    ("scores", "d_k", "weights"),
    [
        ([4, 5], 1, [0.268941, 0.731059]),
        ([1, 10], 1, [0.000123, 0.999877]),
        ([6, 4], 1, [0.880797, 0.119203]),
        ([6, 4], 4, [0.731059, 0.268941]),
    ],
)
def test_softmax(scores, d_k, weights):
    assert_matches(attend_to_scores(scores, d_k).weights[0], weights)


@pytest.mark.parametrize(
    ("pairs", "dots", "variance"),
    [(PAIRS_BY_HAND[0], [8, 29, 18], 73.555556), (PAIRS_BY_HAND[1], [10, 86, 839], 140002.888889)],
)
def test_dot_products_by_hand(pairs, dots, variance):
    assert dot_products_of(pairs).tolist() == dots
    assert dot_products_of(pairs).var(ddof=0) == pytest.approx(variance, abs=1e-6)


def test_dot_product_variance():
    d_ks = [1, 2, 3, 4, 16, 64, 512]
    table = dot_product_spread(d_ks, 10_000, seed=0).variances
    assert table[~table["scaled"]]["theory"].tolist() == d_ks
    assert table[table["scaled"]]["theory"].tolist() == [1] * 7
    for row in table.itertuples():
        standard_error = math.sqrt((2 + 6 / row.d_k) / 10_000)
        assert row.variance == pytest.approx(row.theory, rel=4 * standard_error)


@pytest.mark.parametrize(
    ("unit", "outer", "inner", "variance"),
    [(1, 1.341635, 0.447212, 0.999992), (0.001, 0.447214, 0.149071, 0.111111)],
)
def test_layernorm(unit, outer, inner, variance):
    norm = layer_norm(unit * matrix([1, 2, 3, 4]), torch.ones(4), torch.zeros(4))
    assert_matches(norm.output, [-outer, -inner, inner, outer])
    assert_matches(norm.normalized.var(correction=0), variance)


@pytest.mark.parametrize(
    ("base", "slow_pair"),
    [
        (10_000, [[0, 1], [0.01, 0.99995], [0.019999, 0.9998], [0.029996, 0.99955]]),
        (100, [[0, 1], [0.099833, 0.995004], [0.198669, 0.980067], [0.29552, 0.955336]]),
    ],
)
def test_sinusoidal_d4(base, slow_pair):
    table = core.sinusoidal_encoding(4, 4, base=base)
    fast_pair = [[0, 1], [0.841471, 0.540302], [0.909297, -0.416147], [0.14112, -0.989992]]
    assert_matches(table[:, :2], fast_pair)
    assert_matches(table[:, 2:], slow_pair)


def test_sinusoidal_shift():
    table = core.sinusoidal_encoding(20, 4).double()
    assert_matches((table[2:] * table[:-2]).sum(-1), [0.583653] * 18)
    assert_matches((table[2:] - table[:-2]).norm(dim=-1), [1.683061] * 18)


@pytest.mark.parametrize(("d_model", "distance"), [(2, 0.017703), (4, 0.436818), (64, 5.069554)])
def test_sinusoidal_near_collision(d_model, distance):
    table = core.sinusoidal_encoding(45, d_model).double()
    assert_matches((table[44] - table[0]).norm(), distance)


@pytest.mark.parametrize(("kind", "parameters"), [("learned", 262_144), ("sinusoidal", 0)])
def test_learned_position_parameters(kind, parameters):
    config = core.Config(d_model=512, max_length=512, positions=kind)
    positions = Positions(config, torch.Generator())
    assert positions.table.shape == (512, 512)
    assert count(positions) == parameters


@pytest.mark.parametrize("heads", [1, 8])
def test_attention_and_encoder_layer_parameters(heads):
    layer = EncoderLayer(core.Config(d_model=512, heads=heads, d_ff=2048), torch.Generator())
    assert count(layer.attention) == 1_050_624
    assert count(layer.feed_forward) == 2_099_712
    assert count(layer) == 3_152_384
