"""Run Monocube from a clone, with nothing installed but Python 3.11 or newer.

python3 run.py [OPTIONS]         start the app
python3 run.py lab [DIR]         edit your own copies of the notebooks in JupyterLab
python3 run.py export DIR        write the course as a site; with --live, Python runs in it
python3 run.py test [ARGUMENTS]  run the tests; the arguments go to pytest
python3 run.py bench [TOPICS]    run the benchmarks; --quick shortens them

The first run installs what it needs into .venv, beside this file.
"""

from __future__ import annotations  # so that an old Python gets as far as saying so

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# These commands need the extra "test" of pyproject.toml.
MODULES = {"test": "pytest", "bench": "benchmarks"}


def step(*command: str | Path) -> None:
    if subprocess.call([str(part) for part in command], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Setting up .venv failed, for the reason above. The next run tries again.")


def set_up(extra: str) -> None:
    """Install the project, unless this pyproject.toml has been installed from this folder."""
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:16]
    done = VENV / f"installed-{recipe}-{extra}"
    if PYTHON.exists() and any(VENV.glob(done.name + "*")):
        return
    print(f"Installing into {VENV}. This takes a minute or two, once.", file=sys.stderr)
    if not PYTHON.exists():
        step(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV)
    for stale in VENV.glob("installed-*"):
        if recipe not in stale.name:
            stale.unlink()
    step(PYTHON, "-m", "ensurepip")
    target = f".[{extra}]" if extra else "."
    step(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--compile", "-e", target)
    step(PYTHON, "-m", "compileall", "-q", "monocube_viz")
    done.touch()


def hand_over(module: str, arguments: list[str]) -> None:
    """Become the command, so that Ctrl-C and other signals go straight to it."""
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows has no exec; the child gets it too
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Monocube needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
    elif arguments and arguments[0] in MODULES:
        set_up("test")
        os.chdir(ROOT)
        hand_over(MODULES[arguments[0]], arguments[1:])
    else:
        set_up("")
        hand_over("monocube_viz", arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
