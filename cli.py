"""Attention Lab in a terminal. With no arguments it starts the app."""

import argparse
import importlib
import io
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

_BAD_INPUT = 2
_INTERRUPTED = 130
# Installed, this file is attention_lab.cli; in a checkout it is a script beside core/.
_CORE = f"{__package__}.core" if __package__ else "core"


class _UsageError(Exception):
    pass


class _ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _UsageError(f"{message}. See {self.prog} --help.")


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    try:
        arguments = vars(_argument_parser().parse_args(argv))
    except _UsageError as error:
        return _refuse(str(error))
    except SystemExit:  # --help has been printed
        return 0
    command = arguments.pop("command")
    try:
        return _run(command, arguments) if command else _start_app()
    except KeyboardInterrupt:
        return _INTERRUPTED


def _argument_parser() -> argparse.ArgumentParser:
    parser = _ArgumentParser(prog="attention-lab", description=__doc__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    attend = add("attend", "Write every attention weight for a text, as CSV.")
    parse = add("parse", "Write each word's probability for each syntactic head, as CSV.")
    evaluate = add("evaluate", "Score a model on a treebank file, as JSON.")
    for command in (attend, parse):
        command.add_argument("text", metavar="TEXT", help="a sentence, in quotes")
    evaluate.add_argument("file", type=Path, metavar="FILE.conllu")
    for command in (attend, parse, evaluate):
        command.add_argument(
            "--model",
            metavar="NAME",
            default=argparse.SUPPRESS,
            help="d{16,32,64,128}-h{1,2,4,8}-{none,sinusoidal,learned}; default d64-h4-sinusoidal",
        )
    build = add("build-shelf", "Train all shelf models. Run it again to resume.")
    record = add("record", "Measure the app's recorded results. Run it again to resume.")
    for command, out in ((build, "FOLDER"), (record, "FILE.json")):
        command.add_argument("treebank", type=Path, help="a folder of *{train,dev,test}.conllu")
        command.add_argument("--out", type=Path, required=True, metavar=out)
        command.add_argument("--jobs", type=int, default=2, help="runs at once; default 2")
    return parser


def _run(command: str, arguments: dict[str, Any]) -> int:
    # Imported late: torch takes seconds, which --help and the app's launcher need not spend.
    core = importlib.import_module(_CORE)
    commands = importlib.import_module(f"{_CORE}.commands")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows pipes default to a legacy code page
    try:
        getattr(commands, command.replace("-", "_"))(**arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (core.InputError, OSError) as error:
        return _refuse(str(error))
    return 0


def _start_app() -> int:
    app = Path(__file__).resolve().with_name("app.py")
    with subprocess.Popen([sys.executable, "-m", "streamlit", "run", str(app)]) as server:
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        return server.wait()


def _refuse(message: str) -> int:
    print("attention-lab:", *message.splitlines(), file=sys.stderr)
    return _BAD_INPUT


if __name__ == "__main__":
    sys.exit(main())
