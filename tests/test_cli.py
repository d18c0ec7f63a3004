import csv
import io
import json
import os
import subprocess
import sys

import pytest
from samples import HINDI, MARKDOWN, ROOT, STORED, TREEBANK, repeated

import cli
import core
from scripts import lab


@pytest.fixture
def rows(capsys):
    def rows(*arguments):
        assert cli.main(arguments) == 0
        return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))

    return rows


def test_attend_writes_the_trace_counted_from_one(rows):
    table = rows("attend", "dogs chase cats", "--model", "d64-h4-learned")
    assert ",".join(table[0]) == "layer,head,query_index,query,key_index,key,weight"
    assert len(table) == 3 * 4 * 3 * 3
    trace = core.load("d64-h4-learned").trace("dogs chase cats")
    for row in table:
        layer, head, query, key = (
            int(row[c]) - 1 for c in ("layer", "head", "query_index", "key_index")
        )
        weight = trace.layers[layer].attention.weights[0, head, query, key].item()
        assert float(row["weight"]) == pytest.approx(weight, rel=1e-6)
        assert (row["query"], row["key"]) == (trace.tokens[query], trace.tokens[key])


def test_attend_writes_a_long_text_whole(rows):
    assert len(rows("attend", repeated(10))) == 12 * 80 * 80


def test_parse_of_one_word(rows):
    assert rows("parse", "Hello") == [
        {
            "word_index": "1",
            "word": "Hello",
            "head_index": "0",
            "head": "(root)",
            "probability": "1.0",
        }
    ]


def test_no_word_becomes_a_spreadsheet_formula(rows):
    words = {row["word"] for row in rows("parse", MARKDOWN + ' -- == , "')}
    assert {"'--", "'==", "=", "+", ",", '"', "**"} <= words
    assert not any(len(word) > 1 and word[0] in "=+-@" for word in words)


def test_evaluate(tmp_path, capsys):
    (tmp_path / "a.conllu").write_text(TREEBANK, encoding="utf-8")
    assert cli.main(["evaluate", str(tmp_path / "a.conllu")]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result == {"uas": 100, "sentences": 3, "words": 17, "skipped": 0}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["attend", " "], "Type a sentence"),
        (["parse", repeated(80)], "limit is 128"),
        (["attend", "Hi", "--model", "d64-h4-sinusiodal"], "Did you mean d64-h4-sinusoidal?"),
        (["attend", "Hi", "--model", "D64-H4-LEARN"], "Did you mean d64-h4-learned?"),
        (["evaluate", "absent.conllu"], "Cannot read absent.conllu"),
        (["evaluate", str(ROOT / "tests")], "Cannot read"),
        (["evaluate", str(ROOT / "requirements.txt")], "line 1"),
        (["build-shelf", "absent", "--out", "unused"], "*train.conllu"),
        (["attend"], "TEXT"),
        (["atend", "Hi"], "invalid choice"),
    ],
)
def test_bad_input_is_one_line_and_status_2(capsys, arguments, message):
    assert cli.main(arguments) == 2
    out, error = capsys.readouterr()
    assert out == ""
    assert message in error
    assert error.count("\n") == 1


def test_help_returns_zero(capsys):
    assert cli.main(["--help"]) == 0
    assert "evaluate" in capsys.readouterr().out


def test_script_writes_utf8_to_a_legacy_pipe_and_stops_quietly_when_it_closes(tmp_path):
    command = [sys.executable, ROOT / "cli.py", "attend", " ".join([HINDI] * 10)]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        assert process.stdout.readline().decode().startswith("1,1,1,बंदे,1,बंदे,")
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


@pytest.mark.sweep
def test_a_name_in_any_script_gets_through_a_legacy_pipe(tmp_path):
    command = [
        sys.executable,
        ROOT / "cli.py",
        "handout",
        STORED / "lesson-format-1.toml",
        "--out",
        "पाठ.html",
    ]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert (
        subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, check=False
        ).returncode
        == 0
    )


@pytest.mark.parametrize(
    ("python", "system", "machine", "macos", "cause"),
    [
        ((3, 14), "linux-aarch64", "aarch64", "", ""),
        ((3, 11), "macosx-11.0-arm64", "arm64", "14.2", ""),
        ((3, 15), "win-amd64", "AMD64", "", "3.11 to 3.14"),
        ((3, 12), "macosx-10.9-universal2", "x86_64", "14.0", "Intel Mac"),
        ((3, 12), "macosx-11.0-arm64", "arm64", "13.6", "macOS 14"),
        ((3, 12), "win-arm64", "ARM64", "", "Windows on ARM"),
    ],
)
def test_the_script_says_before_installing_where_torch_has_no_wheel(
    monkeypatch, python, system, machine, macos, cause
):
    monkeypatch.setattr("platform.machine", lambda: machine)
    reason = lab.why_not_here(python, system, macos)
    assert cause in reason
    assert bool(reason) == bool(cause)
