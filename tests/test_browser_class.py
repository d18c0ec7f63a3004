"""The app as a class meets it: a clicker, a live race, exports, phones and a handout."""

import re
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from in_browser import expect, press, reload, sentence, settle, takeaway, type_in
from PIL import Image
from samples import FLAGSHIP, HINDI, MARKDOWN, SCENES, repeated

import cli
from core.lessons.file import shipped
from core.training.sample_treebank import sample_treebank
from scripts.live_app import CHART, knob, serve, streamlit_command

pytestmark = pytest.mark.browser


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path()


@pytest.mark.parametrize(
    ("name", "start", "key"),
    [
        ("lecture", "Present", "PageDown"),
        ("lecture", "Start", "PageDown"),
        ("tour", "Present", "ArrowRight"),
    ],
)
def test_a_clicker_steps_through_a_whole_lesson(server, page, name, start, key):
    page.goto(f"{server.url}/lesson?lesson={name}")
    press(page, start)
    for number, step in enumerate(shipped(name).steps, start=1):
        expect(page.locator(".step-title")).to_contain_text(f"{number} / ")
        if step.question:
            expect(page.locator(".question")).to_be_in_viewport(ratio=0.99)
            settle(page)
            expect(page.locator(CHART)).to_have_count(0 if step.cover_chart else 1)
            page.keyboard.press(key)
            expect(page.locator(".question")).to_have_count(0)
        if step.scene == "race":
            expect(takeaway(page)).to_contain_text("At step 240")
        if step.answer:
            expect(page.locator(".answer")).to_be_in_viewport(ratio=0.99)
        settle(page)
        expect(page.locator(f"{CHART} text").nth(10)).to_be_attached()
        expect(page.locator(CHART)).to_be_in_viewport(ratio=0.99)
        expect(takeaway(page).locator("p")).to_be_in_viewport(ratio=0.99)
        expect(page.get_by_test_id("stAlert")).to_have_count(0)
        page.keyboard.press(key)


def test_keys_after_typing_quick_presses_and_the_way_back_from_another_page(server, page):
    page.goto(f"{server.url}/lesson?slide=2")
    type_in(page, "Dogs")
    expect(takeaway(page)).to_contain_text("Dogs has only itself")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("pr")
    expect(sentence(page)).to_have_value("Dogprs")
    for _ in range(4):
        page.keyboard.press("PageDown")
    expect(page.locator(".step-title")).to_contain_text("6 / ")
    page.keyboard.press("PageUp")
    expect(page.locator(".step-title")).to_contain_text("5 / ")
    notes = page.context.new_page()
    notes.goto(f"{server.url}/lesson?scene=notes")
    expect(notes.locator(".notes.large")).to_contain_text("Powers of e")
    page.get_by_role("link", name="Scaling").click()
    expect(takeaway(page)).to_contain_text("random q·k")
    page.keyboard.press("r")
    expect(page.locator(".step-title")).to_contain_text("5 / ")
    expect(sentence(page)).to_have_value(FLAGSHIP)


@pytest.mark.parametrize(("path", "scene"), SCENES)
def test_presenter_mode_sets_type_for_the_back_row(server, page, path, scene):
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto(f"{server.url}/{path}?scene={scene}&presenter=on")
    expect(page.locator(f"{CHART} text").nth(10)).to_be_attached()
    if scene == "matrix":  # or the rule for tokens could pass with none on screen
        expect(page.locator(CHART).get_by_text("man", exact=True).first).to_be_attached()
    tokens = [] if scene == "all-heads" else ["man", "saw"]  # it stacks the sentence three times
    page.wait_for_function(
        """tokens => [...document.querySelectorAll("svg.marks text")].every(text => {
            const size = parseFloat(text.getAttribute("font-size"));
            const least = tokens.includes(text.textContent) ? 28 : 20;
            return !text.textContent || size * text.ownerSVGElement.getScreenCTM().a >= least;
        })""",
        arg=tokens,
    )


def test_presenter_mode_hides_the_chrome_and_a_key_brings_the_knobs_back(server, page):
    page.goto(f"{server.url}/attention")
    expect(page.get_by_role("link", name="Scaling")).to_be_visible()
    expect(knob(page, "heads", 8)).to_be_in_viewport()
    page.keyboard.press("p")
    expect(page.get_by_role("link", name="Scaling")).to_be_hidden()
    expect(knob(page, "heads", 8)).not_to_be_in_viewport()
    page.keyboard.press("k")
    expect(knob(page, "heads", 8)).to_be_in_viewport()


def test_train_reload_save_restart_load_and_see_the_same_attention(server, page, tmp_path):
    (tmp_path / "class.conllu").write_bytes(sample_treebank(100))
    page.goto(f"{server.url}/train?scene=own-data&epochs=1")
    page.locator("input[type=file]").set_input_files(tmp_path / "class.conllu")
    expect(page.get_by_test_id("stCaptionContainer")).to_contain_text("90 sentences to train on")
    press(page, "Train")
    expect(takeaway(page)).to_contain_text("After epoch 1")
    reload(page)
    file = saved(page, "Download").rename(tmp_path / "model.zip")
    press(page, "See its attention")
    expect(page.locator(CHART)).to_contain_text("ने")
    settle(page)
    text, before = sentence(page).input_value(), takeaway(page).text_content()

    stranger = page.context.browser.new_page()
    stranger.goto(page.url)
    expect(stranger.get_by_test_id("stAlert")).to_contain_text("not in this browser")
    stranger.close()

    with serve(streamlit_command()) as restarted:
        page.goto(f"{restarted.url}/train?{urlencode({'scene': 'own-data', 'text': text})}")
        page.locator("input[type=file]").set_input_files(file)
        press(page, "See its attention")
        expect(takeaway(page)).to_have_text(before)


def test_pictures_hold_the_text_the_selection_and_the_model_line(server, page):
    page.goto(f"{server.url}/attention?{urlencode({'text': f'{HINDI} {MARKDOWN}', 'query': 3})}")
    page.wait_for_selector(CHART)
    press(page, "Share")
    expect(page.locator("img.qr")).to_be_visible()
    words = " ".join(ElementTree.parse(saved(page, "SVG")).getroot().itertext())
    for part in ("बंदे", "bold", "<", "Query: 3. तारा", "d64-h4-sinusoidal, trained on"):
        assert part in words
    assert "तारा" in saved(page, "CSV").read_text(encoding="utf-8-sig")
    press(page, "Add this screen to my lesson")
    expect(page.get_by_role("dialog")).to_contain_text("Added as step 1")


def test_a_long_text_draws_and_exports_with_a_background(server, page):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{server.url}/attention?{urlencode({'text': repeated(10)})}")
    expect(page.locator(f"{CHART} .mark-rect").first.locator("path")).to_have_count(6400)
    press(page, "Share")
    picture = Image.open(saved(page, "PNG"))
    assert picture.getpixel((1, 1)) == (0x11, 0x11, 0x17, 255)
    assert len(picture.getcolors(1 << 20)) > 200


@pytest.mark.parametrize("path", [*dict(SCENES), "lesson?slide=2"])
def test_a_page_fits_a_phone(server, page, path):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{server.url}/{path}")
    expect(page.locator(f"{CHART} text").nth(10)).to_be_attached()
    expect(sentence(page)).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("button", name="Share")).to_be_in_viewport(ratio=0.99)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert page.locator(CHART).bounding_box()["width"] >= 700


@pytest.mark.parametrize(("path", "scene"), dict(reversed(SCENES)).items())
def test_each_page_opens_as_a_servers_first_request(page, path, scene):
    with serve(streamlit_command()) as cold:
        page.goto(f"{cold.url}/{path}?scene={scene}")
        expect(page.locator(f"{CHART} text").nth(10)).to_be_attached()
        page.get_by_role("link", name="Lessons").click()
        expect(page).to_have_url(re.compile("/lesson"))
        expect(page.locator(".lesson-title")).to_contain_text("22 steps")


def test_the_handout_opens_offline_with_live_hover_and_prints(page, tmp_path):
    assert cli.main(["handout", "tour", "--out", str(tmp_path / "tour.html")]) == 0
    page.context.set_offline(True)
    page.goto((tmp_path / "tour.html").as_uri())
    expect(page.locator(CHART)).to_have_count(len(shipped("tour").steps))
    expect(page.locator("section").last).to_contain_text("At step 240")
    page.locator(CHART).nth(1).locator(".mark-rect path").nth(10).hover(force=True)
    expect(page.locator(".chart-tip")).to_contain_text("saw")
    assert 2 <= len(re.findall(rb"/Type /Page\b", page.pdf())) <= 4
