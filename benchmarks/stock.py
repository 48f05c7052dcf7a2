"""Stock Voila, for the baselines in usual_way.py."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat

from tests import serving

ROOT = Path(__file__).parents[1]


@contextmanager
def stock_voila() -> Iterator[tuple[serving.Server, Path]]:
    """Voila with none of the course's settings, and the folder that it serves."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--no-browser", "--template=lab", f"--port={serving.free_port()}"]
        command = [sys.executable, "-m", "voila", folder, *options]
        with serving.running(command, PYTHONPATH=str(ROOT)) as server:
            yield server, Path(folder)


def write_notebook(path: Path, call: str) -> None:
    cell = nbformat.v4.new_code_cell(f"from benchmarks import usual_way\nusual_way.{call}")
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel}), path)
