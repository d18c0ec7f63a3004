"""Installs Attention Lab into .venv, then runs it or tests it. Needs only Python itself.

python scripts/lab.py run [Streamlit options]
python scripts/lab.py test [pytest options]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"
COMMANDS = {
    "run": ("requirements.txt", ["streamlit", "run", "app.py"]),
    "test": ("requirements-dev.txt", ["pytest"]),
}


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script runs before anything is installed)
        sys.exit("Attention Lab needs Python 3.11 or later.")
    if not arguments or arguments[0] not in COMMANDS:
        sys.exit(__doc__)
    requirements, command = COMMANDS[arguments[0]]
    install(requirements)
    return subprocess.call([PYTHON, "-m", *command, *arguments[1:]], cwd=ROOT)


def install(requirements: str) -> None:
    """Does nothing, and needs no network, once these requirements are in."""
    wanted = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    fingerprint = hashlib.sha256(wanted).hexdigest()[:12]
    done = [
        ENVIRONMENT / f"{name}.{fingerprint}" for name in (requirements, "requirements-dev.txt")
    ]
    if PYTHON.exists() and any(stamp.exists() for stamp in done):
        return
    print(f"Installing into {ENVIRONMENT}. This takes a few minutes, once.", flush=True)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("Python could not create a virtual environment. Is its venv package installed?")
    if sys.platform == "linux" and not install_cpu_torch():
        sys.exit(
            f"Could not get the CPU build of torch from {CPU_TORCH_INDEX}. See docs/install.md."
        )
    if not pip("-r", requirements):
        sys.exit("The install failed; pip's message above says why.")
    done[0].touch()


def install_cpu_torch() -> bool:
    """On Linux, plain `torch` is a CUDA build of several gigabytes."""
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").split()
    requirement = next(line for line in lines if line.startswith("torch"))
    cpu_build = f"torch=={requirement.split('=')[-1]}+cpu"
    # pip's own sources first: a campus mirror may have the build where the internet is closed.
    return pip("--no-deps", cpu_build, silent=True) or pip(
        "--no-deps", requirement, "--index-url", CPU_TORCH_INDEX
    )


def pip(*arguments: str, silent: bool = False) -> bool:
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=silent, check=False).returncode == 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
