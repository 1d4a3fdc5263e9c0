"""Run notebooks and store their outputs, with no widget state and nothing that differs from run to run."""

import os
import re
import sys
import tempfile
import time
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path
from shutil import copytree
from xml.etree.ElementTree import fromstring

import nbformat
from nbclient import NotebookClient
from PIL import Image

from pokersol_widget.views.from_svg import convert

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def as_png(svg: str) -> str:
    """An SVG as a PNG in base 64, with few colours to keep it small."""
    small = BytesIO()
    Image.open(BytesIO(convert(svg, "png", scale=1.25))).quantize(64).save(small, "png", optimize=True)
    return b64encode(small.getvalue()).decode()


def store_pictures_as_png(data: dict[str, str]) -> None:
    """GitHub may not show an SVG. It prefers an output's HTML, so the pictures in that become PNGs too."""

    def image(found: re.Match[str]) -> str:
        svg = b64decode(found[1]).decode()
        width = round(float(fromstring(svg).attrib["width"]))
        return f'src="data:image/png;base64,{as_png(svg)}" width="{width}"'

    if "text/html" in data:
        data["text/html"] = re.sub(r'src="data:image/svg\+xml;base64,([^"]*)"', image, data["text/html"])
    if "image/svg+xml" in data:
        data["image/png"] = as_png(data["image/svg+xml"])


def run(path: Path, folder: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata = nbformat.from_dict(METADATA)
    NotebookClient(
        notebook,
        store_widget_state=False,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": folder}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for number, cell in enumerate(notebook.cells, start=1):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", []):
            # Without its model a stored widget is an error message in JupyterLab. Its picture stays.
            output.get("data", {}).pop(WIDGET_VIEW, None)
            store_pictures_as_png(output.get("data", {}))
    nbformat.write(notebook, path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"POKERSOL_HOME": home, "TQDM_DISABLE": "1"}
        for name in sys.argv[1:]:
            started = time.perf_counter()
            # A notebook may save files, so it runs in a copy of its folder.
            run(
                Path(name),
                copytree(Path(name).parent / "lessons", Path(home, Path(name).stem, "lessons")).parent,
            )
            print(f"{name}: {time.perf_counter() - started:.0f} s")
