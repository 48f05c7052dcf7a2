"""The servers and the browser that tests share. tests/serving.py has them without pytest."""

import os

import pytest

from tests import serving


@pytest.fixture(scope="session")
def app():
    """The running app: `app.url`, `app.page("index.ipynb")`, `app.kernels()`."""
    with serving.running_app() as server:
        yield server


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """JupyterLab on fresh copies of the notebooks: `lab.lab("index.ipynb")`."""
    with serving.running_lab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="session")
def browser():
    if serving.find_chromium() is None:
        give_up = pytest.fail if os.environ.get("MONOCUBE_REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium on PATH; install it, or set CHROMIUM to its path")
    with serving.chromium() as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    """A page that fails its test on a console error or a request that leaves this machine."""
    with serving.watched_page(browser) as watched:
        yield watched
