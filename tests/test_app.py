import json

import altair as alt
import numpy as np
import pytest
from driver import chart, checked, data, drawn, open_page, takeaway, turn, type_in, url
from samples import EVERY_SETTING, FLAGSHIP, HINDI, MARKDOWN, ROOT, SCENES, URL_SIGNS, repeated
from streamlit.testing.v1 import AppTest

import core
from core.stage import settings
from core.stage.catalogue import PAGES, scenes_of
from scripts.reference import url_tables

MODEL_SCENES = [(page, scene) for page, scene in SCENES if not scenes_of(page)[scene].source]
_WITHOUT_TEXT = ("dot-products-spread", "learned-and-sinusoidal", "two-senses")
TEXT_SCENES = [pair for pair in MODEL_SCENES if pair[1] not in _WITHOUT_TEXT]
TEXT_SCENES.append(("block", "take-a-part-out"))
SHELF_ENDS = {
    end: {f"{side}{name}": value for side in ("", "a_") for name, value in values.items()}
    for end, values in ((0, {}), (-1, {"model": "shelf", "layer": 3, "head": 8}))
}


def test_the_app_opens_on_the_telescope():
    app = checked(AppTest.from_file(ROOT / "app.py", default_timeout=120).run())
    assert app.text_input(key="text").value == FLAGSHIP
    assert data(app)["cells"]["query"].iloc[-1] == "telescope"


@pytest.mark.parametrize(("page", "scene"), SCENES)
def test_a_scene_has_a_question_a_model_line_a_valid_chart_and_a_takeaway(page, scene):
    app = open_page(page, scene)
    assert app.subheader[0].value.endswith("?")
    declared, model_line = scenes_of(page)[scene], app.caption[0].value
    if declared.trains:
        assert "untrained so far" in model_line or "No model yet" in model_line
    else:
        assert model_line.startswith("**d64-h4-sinusoidal**, trained on UD English EWT and model-")
        assert ("has no effect here" in model_line) == bool(declared.source)
    assert any(character.isdigit() for character in takeaway(app))
    assert not app.warning
    spec = json.loads(chart(app).spec)
    assert spec["config"]["background"]
    del spec["config"]["image"]  # Vega's own, which Vega-Lite passes on without knowing it
    alt.Root.validate(spec)
    assert turn(app, "code", "shown").code[0].value.startswith("# core/")


@pytest.mark.parametrize("page", PAGES)
def test_a_page_runs_without_app_py_as_on_a_cold_link(page):
    app = checked(AppTest.from_file(ROOT / "pages" / f"{page}.py", default_timeout=120).run())
    assert drawn(app)


@pytest.mark.parametrize(("page", "scene"), MODEL_SCENES)
@pytest.mark.sweep
def test_each_knob_changes_what_depends_on_it(page, scene):
    app = open_page(page, scene)
    for knob, value in (("heads", 8), ("d_model", 16), ("positions", "learned")):
        before = drawn(app)
        turn(app, knob, value)
        assert (drawn(app) == before) == ((scene, knob) == ("dot-products-spread", "positions"))
    assert "d16-h8-learned" in app.caption[0].value


@pytest.mark.parametrize(("page", "scene"), SCENES)
@pytest.mark.sweep
def test_every_value_of_a_scenes_own_controls_draws(page, scene):
    app = open_page(page, scene)
    shared = {setting.name for setting in (*settings.COMPARED, settings.CODE)}
    keys = {widget.key for widget in (*app.segmented_control, *app.radio)} - shared
    for setting in (setting for setting in EVERY_SETTING if setting.name in keys):
        charts = set()
        for value in setting.allowed:
            app = open_page(page, scene, **{setting.name: value})
            assert "nan" not in takeaway(app)
            charts.add((takeaway(app), *drawn(app)))
        assert len(charts) > 1 or setting.name in ("edited", "divisor")  # not seen at step 1


@pytest.mark.parametrize(("page", "scene"), SCENES)
@pytest.mark.parametrize("end", [0, -1])
@pytest.mark.sweep
def test_every_setting_at_one_end(page, scene, end):
    ends = {setting.name: setting.allowed[end] for setting in EVERY_SETTING if setting.allowed}
    app = open_page(page, scene, **ends | SHELF_ENDS[end] | {"at": 5})
    assert drawn(app)
    assert not app.warning
    assert "nan" not in takeaway(app)


@pytest.mark.parametrize(("page", "scene"), TEXT_SCENES)
@pytest.mark.sweep
def test_awkward_texts_draw(page, scene):
    app = open_page(page, scene)
    for text in ("Hello", "?", "a a a", HINDI, "我看见星星", MARKDOWN, "x" * 900, repeated(16)):
        assert drawn(type_in(app, text))
        assert not app.warning


def test_the_matrix_is_the_chosen_head_with_queries_as_rows():
    cells = data(open_page(text="dogs chase cats", layer=2, head=3))["cells"]
    shown = cells.pivot_table("weight", "query_index", "key_index").to_numpy()
    weights = core.load("d64-h4-sinusoidal").trace("dogs chase cats").layers[1].attention.weights
    assert shown == pytest.approx(weights[0, 2].numpy())
    assert shown.sum(axis=1) == pytest.approx(1)
    assert not np.allclose(shown, shown.T, atol=0.01)


def test_the_takeaway_reports_the_pinned_row():
    app = open_page(query=3)
    row = data(app)["cells"].query("pinned")
    assert set(row["query"]) == {"saw"}
    assert f"` saw ` gives its largest weight, **{row['weight'].max():.2f}**" in takeaway(app)


def test_repeated_words_keep_their_own_rows():
    app = open_page(text="the cat saw the cat")
    assert data(app)["queries"]["label"].tolist() == ["the", "cat", "saw", "the", "cat"]
    assert len(data(app)["cells"]) == 25
    assert "(word 5)" in takeaway(app)


def test_one_word_keeps_the_legend_from_0_to_1():
    app = open_page(text="Hello")
    assert data(app)["cells"]["weight"].tolist() == [1]
    colour = json.loads(chart(app).spec)["hconcat"][0]["layer"][0]["encoding"]["color"]
    assert colour["scale"]["domain"] == colour["legend"]["values"] == [0, 0.5, 1]


def test_unknown_words_are_marked():
    app = open_page(text=HINDI + " dog")
    assert data(app)["keys"]["label"].tolist() == [f"{word}†" for word in HINDI.split()] + ["dog"]
    assert "English" in app.caption[0].value


@pytest.mark.parametrize(("page", "scene"), TEXT_SCENES)
@pytest.mark.sweep
def test_no_text_is_a_prompt_and_too_much_is_a_warning(page, scene):
    app = type_in(open_page(page, scene), "   ")
    assert app.info[0].value.startswith("Type a sentence")
    type_in(app, repeated(80))
    assert "640 tokens. The limit is 128" in app.warning[0].value
    assert app.text_input(key="text").value == repeated(80)


def test_a_text_too_long_for_a_url_stays_in_the_box():
    app = type_in(open_page(), repeated(2000))
    assert "text" not in app.query_params
    assert turn(app, "heads", 8).text_input(key="text").value == repeated(2000)


def test_more_than_5000_cells_are_all_drawn():
    assert len(data(open_page(text=repeated(10)))["cells"]) == 6400


def test_the_head_clamps_and_every_label_follows():
    app = turn(open_page(head=4), "heads", 2)
    assert app.segmented_control(key="head").value == 2
    assert app.segmented_control(key="head").options == ["1", "2"]
    assert "head 2" in takeaway(app)
    assert url(app, "head") == "2"


def test_bad_url_values_are_each_named_and_defaults_used():
    app = open_page(scene="nowhere", heads=5, d_model="abc", layer=99, head=7, positions="learned")
    for bad in ("heads=5", "d_model=abc", "layer=99", "head=7", "scene=nowhere"):
        assert bad in app.warning[0].value
    assert "d64-h4-learned" in app.caption[0].value
    assert "In layer 1, head 1" in takeaway(app)


def test_settings_survive_a_page_change_and_a_copied_url():
    app = turn(type_in(open_page(), URL_SIGNS), "d_model", 128)
    turn(app, "tabs_attention", "all-heads")
    for page in ("block", "attention"):
        app.query_params.clear()
        checked(app.switch_page(f"pages/{page}.py").run())
        assert (url(app, "text"), url(app, "d_model")) == (URL_SIGNS, "128")
    assert url(app, "scene") == "all-heads"
    assert drawn(open_page(**{name: url(app, name) for name in app.query_params})) == drawn(app)


def test_a_new_sentence_drops_the_pinned_word():
    app = type_in(open_page(query=2), "Dogs chase cats.")
    assert set(data(app)["cells"].query("pinned")["query"]) == {"cats"}


def test_untrained_is_labelled_and_follows_its_seed():
    app = turn(open_page(), "weights", "untrained")
    before = drawn(app)
    checked(app.number_input(key="seed").set_value(7).run())
    assert "untrained: random weights from seed 7" in app.caption[0].value
    assert drawn(app) != before


def test_compare_holds_a_while_b_changes():
    app = checked(open_page(scene="compare").button(key="pin").click().run())
    pinned = data(app)["cells1"]
    assert "A and B are the same" in takeaway(app)
    assert "do not correspond" not in takeaway(turn(app, "head", 2))
    assert "do not correspond" in takeaway(turn(app, "heads", 8))
    type_in(app, "Dogs chase cats")
    assert data(app)["cells0"].equals(pinned)
    assert len(data(app)["cells1"]) == 9
    checked(app.button(key="unpin").click().run())
    assert "untrained" in data(app)["heading0"]["heading"][0]


def test_a_bad_pinned_text_can_be_unpinned():
    app = open_page(scene="compare", pinned="yes", a_text=" ")
    assert "pinned as A" in app.warning[0].value
    assert drawn(checked(app.button(key="unpin").click().run()))


def test_layernorm_reaches_both_norms_and_every_word():
    app = open_page("block", text=repeated(2), layer=3, norm="feed-forward", first_word=13)
    shown = data(app)["moments"].query("stage == 'output'")
    output = core.load("d64-h4-sinusoidal").trace(repeated(2)).output[0, 12:]
    assert shown["label"].tolist() == ["astronomer", "with", "a", "telescope"]
    assert shown["variance"].tolist() == pytest.approx(output.var(-1, correction=0).tolist())


def test_a_fault_in_a_scene_leaves_the_controls_and_no_traceback(monkeypatch, caplog):
    monkeypatch.setattr("core.scenes.attention.matrix.matrix_figure", lambda *_: 1 / 0)
    app = open_page(text=URL_SIGNS, expect_fault=True)
    assert "This scene failed" in app.error[0].value
    assert "ZeroDivisionError" in caplog.text
    assert app.text_input(key="text").value == URL_SIGNS
    assert drawn(turn(app, "tabs_attention", "all-heads"))


def test_the_references_tables_of_urls_are_the_generated_ones():
    assert url_tables() in (ROOT / "docs/reference.md").read_text(encoding="utf-8")


def test_the_causal_mask_is_drawn_unlike_a_small_weight():
    app = open_page(text="bank of the river", mask="causal", query=2)
    shown = data(app)
    assert len(shown["masked"]) == 6
    assert shown["cells"].query("not masked").groupby("query_index")[
        "weight"
    ].sum().tolist() == pytest.approx([1] * 4)
    assert "0.5 each" in takeaway(app)
