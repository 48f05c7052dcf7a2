"""The JavaScript and CSS that draw a panel, in the app and in the static edition."""

import re
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from monocube_viz.figures.style import PALETTE

PLOTLY = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))

_STATIC = files("monocube_viz.widgets") / "static"
_IMPORT = re.compile(r'^import \{.*\} from "\./(.+)";\n', re.MULTILINE)


@cache
def script(entry: str) -> str:
    """One module made of an entry and those it imports, which spares the project a build step."""
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        source = (_STATIC / name).read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            include(imported)
        sources.setdefault(name, _IMPORT.sub("", source))

    include(entry)
    return re.sub(r"^export (?!default)", "", "\n".join(sources.values()), flags=re.MULTILINE)


@cache
def stylesheet() -> str:
    """The panel's styles, with the palette as variables for each theme."""
    themes = ".mc", 'body[data-jp-theme-light="false"] .mc'
    palettes = [
        selector + "{" + "".join(f"--mc-{k}:{v[theme]};" for k, v in PALETTE.items()) + "}\n"
        for theme, selector in enumerate(themes)
    ]
    return "".join(palettes) + (_STATIC / "panel.css").read_text(encoding="utf-8")
