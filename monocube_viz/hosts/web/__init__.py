"""The web edition: the course as a site that needs no server, frozen or live."""

from pathlib import Path

from monocube_viz.hosts.course import LANDING_PAGE, check_outside, notebooks_directory, page_names
from monocube_viz.hosts.web.assets import handouts, shared_files
from monocube_viz.hosts.web.folder import check_writable, write_folder
from monocube_viz.hosts.web.pages import Site, html_name
from monocube_viz.hosts.web.runtime import build_runtime


def export_course(directory: Path, live: bool = False, scipy_from: str | None = None) -> None:
    """Write every page of the course, and all that it needs, into a folder.

    If `live`, the site carries Python for the visitor's browser. See `build_runtime` for SciPy.
    """
    if scipy_from is not None and not live:
        raise ValueError("--scipy is for the live edition: add --live")
    directory, source = directory.expanduser(), notebooks_directory()
    check_outside(source, directory)
    notebooks = page_names(source)
    if live:
        notebooks += [name for name in handouts(source) if name.endswith(".ipynb")]
    files = shared_files(source, live)
    check_writable(directory, [*files, *map(html_name, notebooks)])  # before the long parts
    manifest = None
    if live:
        try:
            runtime = build_runtime(scipy_from)
        except (OSError, ValueError) as error:
            raise type(error)(f"{error}\nNothing was written to {directory}.") from error
        files, manifest = files | runtime.files, runtime.manifest
    site = Site(source, notebooks, manifest)
    for count, notebook in enumerate(notebooks, 1):
        print(f"[{count}/{len(notebooks)}] {html_name(notebook)}", flush=True)
        files[html_name(notebook)] = site.page(notebook).encode()
    write_folder(directory, files)
    if not live:
        print(f"Open {(directory / html_name(LANDING_PAGE)).resolve().as_uri()}")
        return
    if scipy_from is None:
        print("The panels that need SciPy keep to their presets. --scipy makes them live too.")
    print(f'Put the folder on any web host, or try it: python -m http.server -d "{directory}"')
