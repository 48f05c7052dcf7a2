"""The `monocube` command. Each subcommand imports its own machinery, so that --help is quick."""

import argparse
import re
import sys
from pathlib import Path

from monocube_viz.hosts.course import copy_missing, notebooks_directory


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("a port lies between 0 and 65535")
    return int(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def base_url(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in parts):
        raise argparse.ArgumentTypeError("give only a path, such as /course/")
    return "/".join(["", *parts, ""])


def public_host(text: str) -> str:
    if not re.fullmatch(r"([\w.-]+|\[[\da-f:]+\])(:\d+)?", text.lower(), re.ASCII):
        raise argparse.ArgumentTypeError("give a name and any port, such as example.org:8443")
    return re.sub(r":(80|443)$", "", text.lower())  # browsers leave these out


def parser() -> argparse.ArgumentParser:
    # With no defaults here, an option may stand on either side of `lab`.
    address = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    address.add_argument("--port", type=port, help="if it is busy, the next free one (8866)")
    address.add_argument("--host", help="0.0.0.0 lets in the whole network (127.0.0.1)")
    address.add_argument("--no-browser", action="store_true", help="only print the address")

    app = argparse.ArgumentParser(
        "monocube", parents=[address], description="Serve the course and open it in a browser."
    )
    app.add_argument(
        "--max-pages",
        type=count,
        default=40,
        metavar="N",
        help="how many pages may be open at once, each with a Python process (%(default)s)",
    )
    app.add_argument(
        "--notebooks",
        type=Path,
        default=notebooks_directory(),
        metavar="DIR",
        help="serve your edited copies in place of the installed course",
    )
    app.add_argument(
        "--base-url",
        type=base_url,
        default="/",
        metavar="PATH",
        help="serve the course under a path, such as /course/",
    )
    app.add_argument(
        "--public-host",
        type=public_host,
        action="append",
        default=[],
        metavar="NAME[:PORT]",
        help="the host in visitors' address bars, if a proxy is in between; may be repeated",
    )
    commands = app.add_subparsers(dest="command", title="other commands")
    lab = commands.add_parser("lab", parents=[address], help="edit the notebooks in JupyterLab")
    copy = commands.add_parser("copy", help="only copy the notebooks, keeping any already there")
    for command in (lab, copy):
        command.add_argument(
            "directory",
            type=Path,
            nargs="?",
            default="monocube-notebooks",
            metavar="DIR",
            help="where your copies are kept (%(default)s)",
        )
    export = commands.add_parser("export", help="write the course as a site that needs no server")
    export.add_argument("directory", type=Path, metavar="DIR")
    export.add_argument(
        "--live", action="store_true", help="run Python in the visitor's browser (needs npm, once)"
    )
    export.add_argument(
        "--scipy",
        nargs="?",
        const="",
        metavar="FROM",
        help="with --live, add SciPy and pandas from Pyodide's distribution, "
        "or from a copy of it at this address or in this folder",
    )
    return app


def copy_notebooks(directory: Path) -> Path:
    directory = directory.expanduser().resolve()
    copy_missing(notebooks_directory(), directory)
    print(f"Your notebooks are in {directory}", flush=True)
    return directory


def run(options: argparse.Namespace) -> None:
    if options.command == "export":
        from monocube_viz.hosts.web import export_course

        export_course(options.directory, options.live, options.scipy)
    elif options.command == "copy":
        copy_notebooks(options.directory)
    elif options.command == "lab":
        from monocube_viz.hosts.app.lab import open_lab

        directory = copy_notebooks(options.directory)
        open_lab(directory, options.host, options.port, not options.no_browser)
    else:
        from monocube_viz.hosts.app.server import serve

        serve(
            options.notebooks.expanduser(),
            options.host,
            options.port,
            browser=not options.no_browser,
            max_pages=options.max_pages,
            base_url=options.base_url,
            public_hosts=options.public_host,
        )


def main() -> None:
    app = parser()
    defaults = argparse.Namespace(host="127.0.0.1", port=8866, no_browser=False)
    options = app.parse_args(namespace=defaults)
    for name in ("notebooks", "max_pages", "base_url", "public_host"):
        if options.command and getattr(options, name) != app.get_default(name):
            app.error(f"--{name.replace('_', '-')} is for the app, not for {options.command}")
    try:
        run(options)
    except (ValueError, OSError) as error:
        sys.exit(f"monocube: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
