"""Work is saved as it is made, and the room shares fairly."""

import errno
import os
import subprocess
import sys
import threading
import time

import pytest
from driver import do, drawn, html_of, kept, messages, open_page, second_tab, upload, url
from samples import ROOT, STORED

import core
from core.lessons import file
from core.stage.commands import SteerRuns, Verb
from core.training.races import RACES
from ui.workspace import folder, toy_runs, viewer
from ui.workspace.folder import UPLOAD, Folder, Store
from ui.workspace.jobs import Job
from ui.workspace.line import Line
from ui.workspace.own_lessons import OwnLessons
from ui.workspace.own_models import OwnModels

MODEL = (STORED / "model-format-1.zip").read_bytes()


def restart():
    viewer._VIEWERS.clear()
    viewer.store.cache_clear()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_lessons_models_and_files_outlast_a_restart_and_no_one_else_sees_them():
    app = upload(open_page("train", "own-data"), "m.zip", MODEL)
    upload(app, "story.txt", b"The dog ran. A cat sat.")
    screen = drawn(do(do(app, "scene matrix"), "share", "add"))
    restart()
    assert drawn(second_tab(app, "lesson", lesson="yours", slide=1)) == screen
    assert "story.txt" in html_of(second_tab(app, "train", scene="own-data"))
    assert "no step 1" in messages(open_page("lesson", lesson="yours", slide=1))


def test_a_step_finds_its_model_in_any_slot_and_says_when_it_is_missing():
    app = upload(open_page("train", "own-data"), "m.zip", MODEL)
    screen = drawn(do(do(app, "scene matrix"), "share", "add"))
    models = kept(app, OwnModels)
    model, other = models.by_slot["own-1"], core.sources.saved.from_bytes(MODEL, "it")
    next(other.parser.parameters()).add_(1)
    models.put("own-1", other)
    assert "not here" in messages(second_tab(app, "lesson", lesson="yours", slide=1))
    models.put("own-3", model)
    found = second_tab(app, "lesson", lesson="yours", slide=1)
    assert (drawn(found), url(found, "model")) == (screen, "own-3")


@pytest.mark.sweep
def test_a_lesson_is_whole_whenever_the_process_is_killed(work_folder):
    program = """
from ui.workspace.own_lessons import OwnLessons, Step
from ui.workspace.viewer import viewer_with
lessons = viewer_with("a" * 32).kept(OwnLessons)
while True:
    print(lessons.append("yours", Step(title="T", page="slide", notes="x" * 5000)), flush=True)"""
    for delay in (0, 0.013, 0.029):
        with subprocess.Popen(
            [sys.executable, "-c", program], cwd=ROOT, stdout=subprocess.PIPE
        ) as process:
            first = process.stdout.readline()
            time.sleep(delay)
            process.kill()
            last = int((first + process.stdout.read()).split()[-1])
        (saved,) = work_folder.glob("*/*/yours.toml")
        assert len(file.read(saved.read_bytes(), "it").steps) in (last, last + 1)


@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_gives_a_message_and_the_work_stays(monkeypatch, fault):
    def refuse(*_):
        raise OSError(fault, os.strerror(fault))

    with monkeypatch.context() as patch:
        patch.setattr(folder, "write_atomically", refuse)
        app = do(open_page("lesson"), "copy")
        assert f"could not be saved ({os.strerror(fault)})" in messages(app)
        assert kept(app, OwnLessons).named("yours") == file.shipped("lecture")
    assert not messages(do(app, "slide"))


def test_saving_can_be_turned_off(monkeypatch, work_folder):
    monkeypatch.setenv("ATTENTION_LAB_SAVE", "off")
    app = do(open_page("lesson"), "copy")
    assert kept(app, OwnLessons).titles()
    assert not messages(app)
    assert not work_folder.exists()


def test_a_cookie_never_names_a_path(work_folder):
    assert viewer.viewer_with("../../etc").token != "../../etc"
    Folder(Store(work_folder), "../b").write("a", b"1")
    (written,) = work_folder.parent.rglob("a")
    assert written.parent.parent == work_folder


def test_each_browser_is_bounded_and_uploads_take_no_room_from_work(monkeypatch, work_folder):
    for name, most in (("MOST_OF_ONE", 100), ("MOST_ON_DISK", 150), ("MOST_IN_MEMORY", 0)):
        monkeypatch.setattr(folder, name, most)
    store = Store(work_folder)
    first, second, third = (Folder(store, token) for token in "abc")
    first.write(UPLOAD, b"x" * 75)
    second.write(UPLOAD, b"x" * 75)
    with pytest.raises(core.InputError, match="A browser can keep"):
        first.write("lesson", b"x" * 30)
    with pytest.raises(core.InputError, match="uploaded data is full"):
        third.write(UPLOAD, b"x")
    third.write("lesson", b"x" * 100)
    assert len(third.read("lesson")) == 100


def test_work_expires_when_its_browser_stays_away(work_folder):
    for token in "ab":
        Folder(Store(work_folder), token).write("lesson", b"1")
    long_ago = time.time() - (folder.KEPT_DAYS + 1) * 86_400
    os.utime(next(work_folder.iterdir()), (long_ago, long_ago))
    Store(work_folder).sweep()
    assert len(list(work_folder.iterdir())) == 1


def test_a_line_lets_a_few_in_and_the_lecturer_first():
    line, order, places = Line(at_once=1), [], {}

    def wait(name):
        with line.turn(name == "lecturer", lambda place: places.update({name: place})):
            order.append(name)

    threads = [threading.Thread(target=wait, args=(name,)) for name in ("a", "b", "lecturer")]
    with line.turn():
        for thread in threads:
            thread.start()
            time.sleep(0.05)
        until(lambda: places == {"lecturer": 1, "a": 2, "b": 3})
    for thread in threads:
        thread.join()
    assert order == ["lecturer", "a", "b"]


def served_beside_a_long_turn(line, seconds):
    served = threading.Event()

    def wait():
        with line.turn():
            served.set()

    with line.turn():
        with line.turn():  # its own turn, again
            pass
        threading.Thread(target=wait).start()
        return served.wait(seconds)


def test_a_line_waits_for_a_long_turn_only_while_its_patience_lasts():
    assert not served_beside_a_long_turn(Line(at_once=1), 0.6)
    assert served_beside_a_long_turn(Line(at_once=1, patience=0.1), 30)


def endless(checkpoint):
    while True:
        checkpoint()
        time.sleep(0.01)


def test_a_short_run_does_not_wait_for_long_ones_to_end():
    long = [Job(endless, viewer.Viewer(token)) for token in "ab"]
    done = []
    Job(lambda _: done.append(True), viewer.Viewer("c")).wait(30)
    assert done
    assert all(job.is_active for job in long)
    for job in long:
        job.stop()


def test_a_run_outlasts_a_short_absence_and_says_why_it_stopped_after_a_long_one():
    someone = viewer.Viewer("someone")
    someone.seen -= 30
    job = Job(endless, someone)
    job.wait(0.2)
    assert job.is_active
    someone.seen -= viewer.AWAY_SECONDS
    job.wait(30)
    assert "was away for 10 minutes" in job.hold_up


def test_equal_runs_are_computed_once_and_each_viewer_has_their_own_place():
    toys = RACES["positions"].toys("shown")
    first, second = (viewer.Viewer(token).kept(toy_runs.Playbacks) for token in "ab")
    first.steer(SteerRuns(Verb.STEP, toys, 77, step=0))
    until(lambda: first.playhead(toys, 77, -1).reached)
    ahead, behind = (each.playhead(toys, 77, -1) for each in (first, second))
    assert ahead.runs is behind.runs
    assert behind.reached == 0
