"""Where the course's notebooks are, and how a student gets copies of them."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

LANDING_PAGE = "index.ipynb"

# Copies from version 0.1 have no mark, but they have one of these titles in their metadata.
_UNMARKED_TITLES = (
    "Monocube",
    "1. The cube and its levels",
    "2. Counting the support",
    "3. Minterms and few widths",
    "4. Slack and the structural lemma",
    "5. Good and bad levels",
    "6. Distance to uniform",
    "7. Learning from samples",
    "8. Close or far?",
    "9. When the theorems bite",
    "10. Is it monotone?",
    "11. Playground",
    "The paper, result by result",
    "Glossary",
    "Homework",
)


def notebooks_directory() -> Path:
    """The course's notebooks: beside the package in a checkout, inside it in a wheel."""
    package = Path(__file__).resolve().parents[1]
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def page_names(directory: Path) -> list[str]:
    """The notebooks that the app shows. Those in subfolders, such as homework, are for Lab."""
    return sorted(path.name for path in directory.glob("[!.]*.ipynb"))


def belongs_to_course(notebook: Mapping[str, Any]) -> bool:
    """Whether a notebook has opted in, with an entry "monocube" in its metadata."""
    if notebook["metadata"].get("title") in _UNMARKED_TITLES:
        text = "".join("".join(cell["source"]) for cell in notebook["cells"])
        if "[Course map](" in text or "from monocube_viz" in text:
            return True
    return "monocube" in notebook["metadata"]


def check_outside(source: Path, target: Path) -> None:
    """A folder inside the notebooks would be taken for a part of them, and copied into itself."""
    if source.resolve() in target.resolve().parents:
        raise ValueError(f"{target} is inside the course's own notebooks; choose another folder")


def copy_missing(source: Path, target: Path) -> None:
    """Copy the files that `target` lacks. Whatever it already has is the student's own."""
    check_outside(source, target)
    target.mkdir(parents=True, exist_ok=True)
    for original in source.glob("[!._]*"):
        copy = target / original.name
        if original.is_dir():
            copy_missing(original, copy)
        elif not copy.exists():
            shutil.copyfile(original, copy)  # without permissions: the original may be read-only
