"""The site's own Python, run under Node, where integers have 32 bits unless asked for more."""

import json
import re
import subprocess
from pathlib import Path

import nbformat
import pytest

from monocube_viz.hosts.course import notebooks_directory
from monocube_viz.hosts.web.runtime import installed
from tests.web.captions import all_captions

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
ABSENT = "No module named '(scipy|pandas|plotly|ipywidgets)'"
PYTEST = ["pytest", "pluggy", "iniconfig", "packaging", "pygments"]
RUN = """
import { readFileSync } from "node:fs";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
const { stdlib, packages, root, code } = JSON.parse(readFileSync(0));
const python = await loadPyodide({ stdLibURL: stdlib, createPyodideModule });
const [extractDir] = python.pyimport("site").getsitepackages();
for (const name of packages) {
  python.unpackArchive(new Uint8Array(readFileSync(name)), "zip", { extractDir });
}
for (const name of ["tests", "harness", "notebooks"]) {
  python.mountNodeFS(`${extractDir}/${name}`, `${root}/${name}`);
}
python.FS.chdir(extractDir);
python.runPython("import sys; sys.dont_write_bytecode = True");
python.runPython(code);
"""


@pytest.fixture(scope="module")
def in_webassembly(runtime, tmp_path_factory):
    """Runs Python code, and returns what it printed."""
    folder = tmp_path_factory.mktemp("runtime")
    for name, content in runtime.files.items():
        (folder / Path(name).name).write_bytes(content)
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "pytest.zip").write_bytes(installed(PYTEST))
    manifest = runtime.manifest
    on_demand = [name for each in manifest["onDemand"].values() for name in each["archives"]]
    packages = [*manifest["packages"], *on_demand]

    def run(code):
        job = manifest | {"packages": [*packages, "pytest.zip"], "root": str(ROOT), "code": code}
        command = ["node", "--input-type=module", "--eval", RUN]
        done = subprocess.run(
            command, input=json.dumps(job), cwd=folder, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr[-3000:]
        return done.stdout

    return run


def test_the_cores_tests_pass(in_webassembly):
    options = ["tests/core", "-qrs", "--tb=short", "--capture=sys", "--noconftest"]
    options += ["-m", "not slow", "--import-mode=importlib", "-W", "error::RuntimeWarning"]
    options += ["-ptests.web.without_scipy", "-pno:cacheprovider", "-pno:faulthandler"]
    check = "import numpy; assert numpy.arange(1).itemsize == 4"
    report = in_webassembly(f"{check}\nimport pytest\nprint(int(pytest.main({options})))")
    *_, summary, status = report.splitlines()
    assert status == "0", report
    assert " passed" in summary
    excuses = {line.split(": ", 1)[1] for line in report.splitlines() if line.startswith("SKIPPED")}
    lacks = r"needs (scipy|pandas|cvxpy|plotly|docs|a package)|starts a process|only Linux enforces"
    assert not [excuse for excuse in excuses if not re.match(lacks, excuse)]


def test_every_default_and_preset_has_the_native_caption(in_webassembly):
    code = "import json, tests.web.captions as c; print(json.dumps(c.all_captions(True)))"
    there, here = json.loads(in_webassembly(code)), all_captions(True)
    without = {state for state, words in there.items() if "No module named 'scipy'" in str(words)}
    assert there.keys() == here.keys()
    differing = [(s, here[s], there[s]) for s in here.keys() - without if here[s] != there[s]]
    assert not differing, "\n".join(map(str, differing))
    assert len(without) < len(here) / 3


def test_every_cell_of_the_course_runs_unless_it_needs_scipy_or_pandas(in_webassembly):
    folder = notebooks_directory()
    notebooks = {path.name: nbformat.read(path, 4) for path in sorted(folder.glob("**/*.ipynb"))}
    cells = {
        name: [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        for name, notebook in notebooks.items()
    }
    code = f"""import json, sys
from monocube_viz.figures import assets
from monocube_viz.hosts.web.browser.session import Session
assets.plotly_js = lambda: assets.FRONTEND / "panel/link.js"
for name, cells in {cells!r}.items():
    session = Session(lambda text: print(text, file=sys.__stdout__))
    for number, code in enumerate(cells):
        session.receive(json.dumps({{"cell": f"{{name}} {{number}}", "code": code}}))"""
    messages = [json.loads(line) for line in in_webassembly(code).splitlines()]
    errors = {m["cell"]: m["output"]["error"] for m in messages if "error" in m.get("output", {})}
    excused = {cell.split()[0] for cell, error in errors.items() if re.search(ABSENT, error)}
    # Once a cell has failed, a later one may miss the names that it would have defined.
    assert not {
        cell: error
        for cell, error in errors.items()
        if not re.search(ABSENT, error)
        and not ("NameError" in error and cell.split()[0] in excused)
    }
    assert sum(m.get("ran", False) for m in messages) > 2 * len(errors)
