import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import TREEBANK, conllu

import core
from core.parsing.tree import best_tree
from core.parsing.treebank import read_treebank
from core.sources.scoring import score


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "sample.conllu"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_treebank(path)

    return read


def is_tree(heads):
    graph = nx.DiGraph((head, word) for word, head in enumerate(heads) if head != word)
    graph.add_nodes_from(range(len(heads)))
    return nx.is_arborescence(graph)


TREES = {n: [t for t in itertools.product(range(n), repeat=n) if is_tree(t)] for n in range(1, 6)}


@settings(max_examples=200)
@given(
    st.integers(1, 5),
    st.integers(0, 2**31),
    st.sampled_from([0, 1, 5, 30]),
    st.sampled_from([-9, 0, 9]),
)
def test_best_tree_is_the_best_of_all_trees(length, seed, spread, root_bias):
    scores = spread * np.random.default_rng(seed).normal(size=(length, length))
    scores += root_bias * np.eye(length)
    heads = best_tree(scores)
    assert is_tree(heads)
    best = scores[range(length), TREES[length]].sum(axis=1).max()
    assert scores[range(length), heads].sum() == pytest.approx(best)


def test_parse_counts_as_conllu_does(model):
    table = model.parse("The dog chased a cat .")
    assert list(table) == ["word_index", "word", "head_index", "head", "probability"]
    assert table[table["word_index"] == 2]["head_index"].tolist() == [0, 1, 3, 4, 5, 6]
    assert table.groupby("word_index")["probability"].sum().tolist() == pytest.approx([1] * 6)
    best = table.loc[table.groupby("word_index")["probability"].idxmax()]
    assert best["head_index"].tolist() == [2, 3, 0, 5, 3, 3]
    assert best["head"].tolist() == ["dog", "chased", "(root)", "cat", "chased", "chased"]


def test_score_counts_every_word_and_skips_long_sentences(model, read):
    one_wrong = "The/3 dog/3 chased/0 a/5 cat/3 ./3"
    too_long = "go/0 " + "on/1 " * 128
    result = score(model, read(conllu(one_wrong, too_long)))
    assert (result.uas, result.sentences, result.words, result.skipped) == (83.33, 1, 6, 1)
    with pytest.raises(core.InputError, match="limit of 128"):
        score(model, read(conllu(too_long)))


BLANKS = "\t_" * 8


@pytest.mark.parametrize(
    "variant",
    [
        TREEBANK.replace("\n", "\r\n"),
        "\ufeff" + TREEBANK,
        TREEBANK.rstrip(),
        TREEBANK.encode("utf-16"),
        TREEBANK.replace("\n\n", "\n \n\n"),
        TREEBANK.replace("2\tca\t", f"2-3\tcan't{BLANKS}\n2\tca\t"),
        TREEBANK.replace("3\tn't\t", f"2.1\tgone{BLANKS}\n3\tn't\t"),
    ],
    ids=["crlf", "bom", "no last line", "utf-16", "blank lines", "range", "empty node"],
)
def test_harmless_differences_change_nothing(read, variant):
    assert variant != TREEBANK
    assert read(variant) == read(TREEBANK)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TREEBANK.replace("dog\t_", "dog"), "line 3: expected 10 columns"),
        (TREEBANK.replace("\t", " "), "line 2: expected 10 columns"),
        (TREEBANK.replace("2\tdog", "two\tdog"), "line 3: .* no number"),
        (TREEBANK.replace("2\tdog", "7\tdog"), "line 3: expected word 2"),
        (conllu("a/0", "b/0 c/x"), "line 6: .* no number"),
        (conllu("a/0 b/_"), "line 3: .* no HEAD"),
        (conllu("a/0 b/9"), "line 3: head 9"),
        (conllu("a/0 b/-1"), "line 3: head -1"),
        (conllu("a/0 b/2"), "line 3: .* its own head"),
        (TREEBANK.encode("latin-1"), "line 22: this is not UTF-8"),
        ("", "no sentences"),
        ("# only a comment\n", "no sentences"),
    ],
    ids=range(12),
)
def test_a_fault_is_named_by_its_line(read, content, message):
    with pytest.raises(core.InputError, match=message):
        read(content)
