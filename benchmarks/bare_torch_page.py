"""The yardstick for a cold start: the bare page, after importing torch."""

import runpy
from pathlib import Path

import torch  # noqa: F401

runpy.run_path(str(Path(__file__).with_name("bare_page.py")))
