"""The programs that Share handed out in the first release. Never change those files."""

import pytest
from samples import STORED

PROGRAMS = sorted((STORED / "shared-programs").glob("*.txt"))


def test_every_scene_of_that_release_has_one():
    assert len(PROGRAMS) == 40


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_it_still_runs_and_prints_numbers(path, capsys):
    exec(path.read_text(encoding="utf-8"), {})
    printed = capsys.readouterr().out
    assert any(map(str.isdigit, printed))
