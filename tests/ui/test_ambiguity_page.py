import pytest
from driver import (
    chart_texts,
    checked,
    drawn,
    marks,
    messages,
    model_line,
    open_page,
    question,
    takeaway,
    type_in,
    url,
)
from samples import FLAGSHIP, HINDI, MARKDOWN, repeated

from core.experiments.readings import arc_marginals
from core.plot.parts import percent
from core.sources.sentences import gallery

BEARD = FLAGSHIP.replace("telescope", "beard")


def odds(model, text, word, head):
    return arc_marginals(model.arcs(model.words(text)).numpy())[0][word, head]


def swap(**settings):
    return open_page("ambiguity", "change-one-word", **settings)


def test_the_telescope_has_two_readings_in_words(model):
    app = open_page("ambiguity")
    assert question(app) == "Who has the telescope?"
    texts = chart_texts(app)
    for said, head in (("tells how the man saw", 2), ("describes the astronomer", 4)):
        place = texts.index(f"“with a telescope” {said}")
        assert texts[place - 1] == percent(odds(model, FLAGSHIP, 7, head))
    assert "†" not in "".join(texts)


def test_one_reading_is_one_tree_under_a_title_that_follows_the_sentence():
    app = open_page("ambiguity", text="She ate the cake with a spoon", word=7)
    assert question(app) == "What does with a spoon go with?"
    assert "sees only one reading" in takeaway(app)
    assert chart_texts(app).count("root") == 1


def test_a_title_keeps_typed_signs_as_text():
    app = open_page("ambiguity", text="see $x$ {now}", word=5)
    assert question(app) == "What does { go with?"


@pytest.mark.parametrize("text", gallery())
@pytest.mark.sweep
def test_a_gallery_entry_shows_its_two_readings_or_says_which_is_missed(text):
    entry, app = gallery()[text], open_page("ambiguity", text=text)
    fork = entry.fork
    drawn_heads = [said.split()[-1] for said in chart_texts(app) if said.startswith("“")]
    _, _, missed = takeaway(app).partition("the model misses")
    for head, reading in ((fork.far, entry.far_reading), (fork.near, entry.near_reading)):
        assert (reading in missed) == (fork.words[head] not in drawn_heads)
    assert missed or entry.far_reading in takeaway(app)


def test_change_one_word_opens_on_five_words_with_their_own_odds(model):
    texts = chart_texts(swap())
    rows = ["a telescope", "binoculars", "a beard", "a hat", "a smile"]
    assert texts[1:7] == [*rows, "“saw”"]
    sentences = [FLAGSHIP.replace("a telescope", row) for row in rows]
    assert texts[7:12] == [percent(odds(model, s, len(s.split()) - 1, 2)) for s in sentences]
    assert takeaway(swap()).startswith("Yes")


def test_changing_the_verb_follows_the_phrase_that_swings():
    app = swap(text="She ate the soup with a spoon", word=2, alternatives="wanted, stirred")
    assert chart_texts(app)[1:4] == ["ate", "wanted", "stirred"]
    app = swap(text="I met the owner of the dog who arrived", word=8, alternatives="which")
    assert chart_texts(app)[0] == "What does “arrived” attach to?"


@pytest.mark.parametrize(
    ("alternatives", "rows"),
    [
        (" Owl ;; owl, his own eyes,", ["a telescope", "an Owl", "his own eyes"]),
        ("", ["a telescope"]),
        ("blormer", ["a telescope", "a blormer†"]),
    ],
)
def test_alternatives_are_read_as_people_type_them(alternatives, rows):
    assert chart_texts(swap(alternatives=alternatives))[1 : 2 + len(rows)][:-1] == rows


@pytest.mark.parametrize(
    "alternatives", [HINDI.replace(" ", ","), "**a**, $x$", "x" * 900, "?", "the"]
)
def test_awkward_alternatives_draw(alternatives):
    app = swap(alternatives=alternatives)
    assert drawn(app)
    assert not app.warning


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"alternatives": "a,b,c,d,e,f,g,h,i"}, "room for 7"),
        ({"alternatives": MARKDOWN}, "Put commas between"),
        ({"alternatives": "big red hat", "text": repeated(16)}, "The limit is 128"),
    ],
)
def test_too_much_is_named_and_stays_in_the_box(settings, cause):
    app = swap(**settings)
    assert cause in messages(app)
    assert app.text_input(key="alternatives").value == settings["alternatives"]


def test_alternatives_outlast_a_new_sentence():
    app = type_in(swap(alternatives="fork"), "She ate the pizza with olives.")
    assert chart_texts(app)[1:3] == ["olives", "fork"]


def test_the_scoreboard_is_one_click_away_and_old_links_open_it():
    app = checked(swap().button(key="scoreboard").click().run())
    assert url(app, "pair") == "37"
    assert len(marks(app, "rect[@data-target]")) == 60
    assert "recorded" in model_line(app)
    app = swap(pair=1)
    assert "She ate the pizza with a fork" in chart_texts(app)[0]
    assert "a beard" in chart_texts(checked(app.button(key="own_words").click().run()))


def test_two_senses_without_minilm_says_so_and_offers_it():
    app = open_page("ambiguity", "two-senses")
    assert "too small" in takeaway(app)
    assert "MiniLM (91 MB)" in app.button(key="download").label
