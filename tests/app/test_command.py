"""The `monocube` command."""

import errno
import socket
import subprocess
import sys
from argparse import Namespace

import pytest
from playwright.sync_api import expect

from harness.serving import running_app
from harness.visitor import fetch
from monocube_viz.cli import parser
from monocube_viz.hosts.app import system
from monocube_viz.hosts.course import copy_missing, notebooks_directory, page_names


def monocube(*arguments):
    command = [sys.executable, "-m", "monocube_viz", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_a_busy_port_gives_way_to_a_later_one(course):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with running_app("--port", str(port), "--notebooks", str(course)) as server:
            assert f"Port {port} is busy" in server.log.read_text()
            assert fetch(server.url).headers["Location"] == "/voila/render/index.ipynb"


@pytest.mark.parametrize(
    "option",
    [
        "--port=70000",
        "--port=http",
        "--max-pages=0",
        "--base-url=https://example.org/course/",
        "--base-url=/a/../b",
        "--public-host=https://example.org",
        "--public-host=*.example.org",
    ],
)
def test_a_bad_option_is_refused(option):
    result = monocube(option)
    assert result.returncode == 2
    assert f"argument {option.partition('=')[0]}" in result.stderr


def test_addresses_are_put_as_a_browser_would():
    options = parser().parse_args(["--base-url=a//b", "--public-host=Example.org:443"])
    assert (options.base_url, options.public_host) == ("/a/b/", ["example.org"])


def test_windows_reserved_ports_are_passed_over(monkeypatch):
    def bind_sockets(port, host):
        if port < 8966:
            raise OSError(errno.EACCES, "forbidden")
        return port

    monkeypatch.setattr(system, "bind_sockets", bind_sockets)
    monkeypatch.setattr(system, "sys", Namespace(platform="win32"))
    assert system.bind("127.0.0.1", 8866) == 8966
    monkeypatch.setattr(system, "sys", Namespace(platform="linux"))
    with pytest.raises(OSError, match=r"cannot listen on 127\.0\.0\.1:80: forbidden"):
        system.bind("127.0.0.1", 80)


def test_copy_gives_the_whole_course(tmp_path):
    assert monocube("copy", tmp_path).stdout == f"Your notebooks are in {tmp_path.resolve()}\n"
    assert page_names(tmp_path) == page_names(notebooks_directory())
    assert (tmp_path / "homework/homework.ipynb").exists()


def test_a_folder_without_the_course_is_a_one_line_error(tmp_path):
    result = monocube("--notebooks", tmp_path)
    assert result.returncode == 1
    assert result.stderr == f"monocube: there is no index.ipynb in {tmp_path}\n"


@pytest.mark.parametrize("command", ["copy", "export"])
def test_a_folder_inside_the_course_is_a_one_line_error(command):
    inside = notebooks_directory() / "mine"
    result = monocube(command, inside)
    assert result.stderr == (
        f"monocube: {inside} is inside the course's own notebooks; choose another folder\n"
    )
    assert not inside.exists()


def test_edited_notebooks_are_not_passed_over_in_silence(course, tmp_path):
    result = monocube("--notebooks", course, "export", tmp_path)
    assert "--notebooks is for the app, not for export" in result.stderr
    assert not any(tmp_path.iterdir())


def test_copying_keeps_edits_and_restores_what_is_missing(course, tmp_path):
    copy_missing(course, tmp_path)
    (tmp_path / "index.ipynb").write_text("my edits")
    (tmp_path / "homework/tasks.ipynb").unlink()
    copy_missing(course, tmp_path)
    assert (tmp_path / "index.ipynb").read_text() == "my edits"
    assert "Monocube homework" in (tmp_path / "homework/tasks.ipynb").read_text()


def test_lab_opens_a_copy_and_offers_no_news(page, lab):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{lab.url}?token={lab.token}")
    expect(page.locator(".jp-Notebook h1").first).to_be_visible(timeout=60_000)
    page.wait_for_load_state("networkidle")
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    assert not [url for url in requested if "/lab/api/news" in url or "/lab/api/update" in url]
    assert f"local directory: {notebooks_directory()}" not in lab.log.read_text()
