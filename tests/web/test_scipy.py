"""SciPy and pandas, from a stand-in for Pyodide's distribution: small wheels on loopback."""

import hashlib
import shutil
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from harness.driving import ShownPanel
from harness.static_host import static_host
from harness.visiting import run, visit
from monocube_viz.hosts import web
from monocube_viz.hosts.web import runtime

pytestmark = pytest.mark.slow

MODULES = {
    "scipy": "import numpy\nWORDS = 'solved'",
    "pandas": "import dateutil, pytz\nWORDS = 'framed'",
    "python-dateutil": "import six",
    "pytz": "",
    "six": "",
}
PANEL = """from monocube_viz.panels import Panel, Toggle, View

def view(state):
    if state.solve:
        from scipy import WORDS
    return View([], WORDS if state.solve else "plain")

Panel("mine", "Mine", [Toggle("solve", "Solve", default=False)], view)"""


@pytest.fixture(scope="module")
def own_cache(npm, tmp_path_factory):
    """A copy of the runtime's files, so that no stand-in enters the user's cache."""
    cache = tmp_path_factory.mktemp("cache")
    for pinned in (runtime.PYODIDE, runtime.NUMPY, runtime.LICENCE_TEXTS):
        shutil.copytree(pinned.path().parent, cache / pinned.path().parent.name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MONOCUBE_CACHE", str(cache))
        yield


@pytest.fixture(scope="module")
def with_scipy(own_cache, tmp_path_factory):
    """A one-page site. Names and dependencies are the real lock file's; checksums are not."""
    source, wheels, folder = map(tmp_path_factory.mktemp, ("source", "wheels", "site"))
    cells = [new_code_cell(PANEL), new_code_cell("", metadata={"tags": ["skip-execution"]})]
    nbformat.write(new_notebook(cells=cells), source / "index.ipynb")
    real_lock = runtime._lock

    def lock(pyodide):
        packages = real_lock(pyodide)
        for name, code in MODULES.items():
            path = wheels / packages[name]["file_name"]
            with zipfile.ZipFile(path, "w") as wheel:
                wheel.writestr(zipfile.ZipInfo(f"{packages[name]['imports'][0]}/__init__.py"), code)
                wheel.writestr(zipfile.ZipInfo(f"{name}.dist-info/LICENSE"), f"Terms of {name}")
            packages[name]["sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()
        return packages

    with pytest.MonkeyPatch.context() as patch, static_host(wheels) as distribution:
        patch.setattr(web, "notebooks_directory", lambda: source)
        patch.setattr(runtime, "_lock", lock)
        web.export_course(folder, live=True, scipy_from=distribution.url)
    return folder


def test_a_package_loads_when_it_is_first_needed(page, with_scipy):
    with static_host(with_scipy) as site:
        visit(page, site.url)
        assert site.count("scipy") == site.count("pandas") == 0
        panel = ShownPanel(page, "mine")
        panel.press("solve", "Space", "Space", "Space")
        assert panel.text("caption") == "solved"
        assert (site.count("scipy"), site.count("pandas")) == (1, 0)
        assert run(page.locator(".code-cell"), "import pandas\npandas.WORDS").strip() == "'framed'"
    assert "Terms of six" in (with_scipy / runtime.FOLDER / "six.LICENSE.txt").read_text()


def test_a_download_that_fails_is_tried_again_at_the_next_move(browser, with_scipy):
    with static_host(with_scipy) as site, browser.new_page() as page:
        visit(page, site.url)
        site.missing, panel = "scipy", ShownPanel(page, "mine")
        panel.press("solve", "Space")
        expect(panel.root).to_contain_text("needs SciPy, which could not be fetched")
        site.missing = "\0"
        for _ in range(2):
            panel.press("solve", "Space")
        assert (panel.text("caption"), panel.text("error")) == ("solved", "")


def test_a_wheel_that_is_not_pyodides_own_is_refused(own_cache, tmp_path):
    lock = runtime._lock(runtime._untarred(runtime.PYODIDE.path()))
    (tmp_path / lock["scipy"]["file_name"]).write_bytes(b"another build")
    with pytest.raises(ValueError, match=r"(?s)not scipy-.*checksum differs.*Nothing was written"):
        web.export_course(tmp_path / "site", live=True, scipy_from=str(tmp_path))
    assert not (tmp_path / "site").exists()
