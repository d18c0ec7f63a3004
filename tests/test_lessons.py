import re
import socket
from dataclasses import replace

import pytest
from driver import (
    checked,
    click,
    drawn,
    html_of,
    open_page,
    takeaway,
    turn,
    type_in,
    upload,
    url,
    visit,
)
from hypothesis import given
from hypothesis import strategies as st
from samples import MARKDOWN, SCENES, STORED

import cli
import core
from core.lessons import file
from core.lessons.file import Lesson, Step
from ui.lessons.own import OwnLesson

HEAD = 'format_version = 1\ntitle = "T"\n[[step]]\ntitle = "One"\npage = "attention"\n'
SECOND = '[[step]]\ntitle = "Two"\n'


def own_lesson(app):
    return app.session_state["viewer"].kept(OwnLesson).lesson


def test_the_shipped_lessons_fill_their_time_and_follow_the_syllabus():
    lecture, tour = file.shipped("lecture"), file.shipped("tour")
    assert (lecture.minutes, tour.minutes) == (50, 10)
    assert all(step.notes for step in lecture.steps + tour.steps)
    scenes = [step.scene for step in lecture.steps]
    order = [
        "two-readings",
        "by-hand",
        "geometry",
        "dot-products-spread",
        "roles",
        "shuffle",
        "map",
        "race",
    ]
    assert sorted(order, key=scenes.index) == order
    assert scenes[-1] == "two-readings"


def test_the_lectures_answer_about_parts_is_what_was_measured():
    scores = core.shelf().set_index("name")["test_uas"]
    whole = scores["d64-h4-sinusoidal"]
    assert scores["d64-h4-none"] < scores["d64-h4-sinusoidal-no-residuals"] < whole - 5
    for without in ("no-ln", "divisor-1"):
        assert round(whole - scores[f"d64-h4-sinusoidal-{without}"]) == 1


def test_format_1_still_opens():
    lesson = file.read((STORED / "lesson-format-1.toml").read_bytes(), "stored")
    assert lesson == Lesson(
        "एक पाठ",
        (
            Step(title="Plain", page="attention", scene="matrix"),
            Step(
                title="Everything",
                page="steps",
                scene="by-hand",
                minutes=2.5,
                notes="One line.\nAnother.",
                question="Why?",
                answer="Because.",
                cover_chart=True,
                settings={"step": 5, "divisor": "1", "x": "a,1,2;b,3,4"},
            ),
        ),
    )


def test_a_step_that_picked_a_head_of_the_earlier_shelf_opens_whole_and_says_so_once():
    app = upload(
        open_page("lesson"), "old.toml", (STORED / "lesson-format-1-heads.toml").read_bytes()
    )
    steps = own_lesson(app).steps
    assert [bool(step.notice) for step in steps] == [True, True, True, False, False, False]
    click(app, "open_1")
    assert drawn(app) == drawn(open_page(layer=2, head=3))
    assert ["retrained" in toast.value for toast in app.toast] == [True]
    assert click(app, "next").toast
    assert not click(app, "back").toast
    assert file.read(file.write(own_lesson(app)), "again").steps == steps


def test_a_step_that_picks_a_head_today_says_nothing():
    app = click(click(open_page(layer=2, head=3), "share"), "add_screen")
    (step,) = file.read(file.write(own_lesson(app)), "new").steps
    assert (step.shelf, step.notice) == (2, "")
    assert not any(s.notice for name in file.shipped_names() for s in file.shipped(name).steps)


@given(st.text(max_size=100).map(str.strip), st.text(max_size=100))
def test_any_text_survives_a_download_and_a_load(notes, text):
    step = Step(
        title=MARKDOWN, page="attention", scene="compare", notes=notes, settings={"text": text}
    )
    lesson = Lesson("A", (step, replace(step, settings={"heads": 8, "correlation": 0.25})))
    assert file.read(file.write(lesson), "it") == lesson


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lesson_saved_on_windows_opens(encoding):
    assert file.read(HEAD.replace("\n", "\r\n").encode(encoding), "it").steps[0].title == "One"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("title = ", "not valid TOML"),
        (HEAD + "notes = oops", "line 6"),
        (HEAD.replace("= 1", "= 2"), "newer release"),
        (HEAD.replace("format_version = 1", ""), "format_version must be"),
        ('format_version = 1\ntitle = "T"', "needs 1 to 200 steps"),
        (HEAD + SECOND, "Step 2, field page: it is missing"),
        (HEAD + SECOND + 'page = "../app"', "Step 2, field page: '../app' is unknown"),
        (HEAD + 'scene = "race"', "Step 1, field scene: 'race' is unknown"),
        (HEAD + 'note = "x"', "Step 1, field 'note'"),
        (HEAD + "notes = 3", "Step 1, field notes: it must be text"),
        (HEAD + 'shelf = "new"', "Step 1, field shelf"),
        (HEAD + "minutes = nan", "Step 1, field minutes"),
        (HEAD + "settings = { heads = 5 }", "Step 1, field settings.heads: .* 1, 2, 4, 8, not 5"),
        (HEAD + "settings = { layer = 9 }", "Step 1, field settings.layer: .* 3"),
        (HEAD + 'settings = { model = "a/b" }', "Step 1, field settings.model"),
        (HEAD + "settings = { slide = 1 }", "no setting 'slide'"),
        (HEAD + "x = " + "[" * 5000, "not valid TOML"),
        (HEAD + "a." * 5000 + "a = 1", "too many dots"),
        (HEAD + "#" * 1_000_000, "larger than 1 MB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_lesson_names_the_step_and_field(text, message):
    with pytest.raises(core.InputError, match=message):
        file.read(text.encode(), "it")


def test_an_answer_is_not_sent_until_it_is_revealed():
    app = click(open_page("lesson"), "start")
    answer = file.shipped("lecture").steps[0].answer
    assert "Hands up" in html_of(app)
    assert answer not in html_of(app)
    assert not app.get("vega_lite_chart")
    assert "describes ` the astronomer `" in takeaway(click(app, "next"))
    assert answer in html_of(app)
    assert "2 / 22" in html_of(click(app, "next"))
    assert answer in html_of(click(app, "back"))


def test_controls_work_inside_a_step_and_one_button_returns_to_the_script():
    app = open_page("lesson", slide=2)
    scripted = drawn(app)
    changed = drawn(type_in(turn(app, "heads", 8), "Dogs chase cats"))
    assert changed != scripted
    assert (
        drawn(open_page("lesson", **{name: url(app, name) for name in app.query_params})) == changed
    )
    assert drawn(click(app, "script")) == scripted


def test_presenter_mode_lasts_from_step_to_step_and_hides_the_notes():
    notes = "This parser is three small"
    assert notes in html_of(click(open_page("lesson"), "start"))
    app = click(click(open_page("lesson"), "start_presenting"), "next")
    assert notes not in html_of(app)
    assert url(click(app, "next"), "presenter") == "on"


def test_a_slide_past_the_end_is_named():
    assert "slide=99" in open_page("lesson", slide=99).warning[0].value
    assert "slide=1" in open_page("lesson", lesson="yours", slide=1).warning[0].value


def test_build_reorder_edit_and_teach_ones_own_lesson():
    app = click(click(open_page(text=MARKDOWN, heads=8), "share"), "add_screen")
    screen = drawn(app)
    click(click(visit(app, "block"), "share"), "add_screen")
    turn(visit(app, "lesson"), "lesson", "yours")
    assert [step.scene for step in own_lesson(click(app, "up_2")).steps] == ["layernorm", "matrix"]
    checked(click(app, "edit_2").text_input(key="step_title").set_value(MARKDOWN).run())
    assert "&lt;b&gt;a&lt;/b&gt;" in html_of(app)
    assert len(own_lesson(click(app, "remove_1")).steps) == 1
    assert len(own_lesson(click(app, "undo")).steps) == 2

    other = upload(open_page("lesson"), "mine.toml", file.write(own_lesson(app)))
    assert drawn(click(other, "open_2")) == screen
    assert not own_lesson(open_page("lesson", lesson="yours")).steps


def test_a_bad_upload_keeps_the_lesson_that_was_there():
    app = upload(click(open_page("lesson"), "copy"), "bad.toml", (HEAD + SECOND).encode())
    assert "Step 2, field page" in app.warning[0].value
    assert own_lesson(app) == file.shipped("lecture")


def test_every_page_draws_with_no_network(monkeypatch):
    def refuse(*_):
        raise AssertionError("The app reached for the network.")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    for page in dict(SCENES):
        assert drawn(open_page(page))
    assert drawn(open_page("lesson", slide=2))


def test_a_handout_keeps_users_text_as_text_and_its_notes_to_itself(tmp_path):
    text = "</script> <b>a</b>"
    step = Step(
        title=text, page="attention", scene="matrix", notes="Secret", settings={"text": text}
    )
    (tmp_path / "a.toml").write_bytes(file.write(Lesson(text, (step,))))
    assert cli.main(["handout", str(tmp_path / "a.toml"), "--out", str(tmp_path / "a.html")]) == 0
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert page.count("</script>") == 2
    assert "<b>a</b>" not in page
    assert '"notes">Secret' not in page
    assert not re.search(r"<(script|link|img)[^>]* (src|href)=", page[: page.index("<script>")])


def test_a_handout_of_a_bad_lesson_is_one_line_and_no_file(tmp_path, capsys):
    (tmp_path / "a.toml").write_text(HEAD + 'settings = { text = " " }')
    assert cli.main(["handout", str(tmp_path / "a.toml"), "--out", str(tmp_path / "a.html")]) == 2
    assert capsys.readouterr().err.startswith("attention-lab: Step 1 cannot be drawn. Type a")
    assert not (tmp_path / "a.html").exists()
