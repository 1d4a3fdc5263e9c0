"""Run notebooks and store their outputs, with no widget state and nothing that differs from run to run."""

import os
import re
import sys
import tempfile
import time
from base64 import b64decode, b64encode
from io import BytesIO
from math import ceil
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


#: In pixels, as nbconvert's slides have them.
SLIDE_HEIGHT, LINE_OF_PROSE, LINE_OF_CODE, ROW, CELL_MARGIN = 700, 29, 24, 36, 30
LETTERS_IN_A_LINE = 72


def shrunk(png: bytes) -> str:
    """A PNG in base 64, with few colours to keep it small."""
    small = BytesIO()
    Image.open(BytesIO(png)).quantize(64).save(small, "png", optimize=True)
    return b64encode(small.getvalue()).decode()


def as_png(svg: str) -> str:
    return shrunk(convert(svg, "png", scale=1.25))


def store_pictures_as_png(data: dict[str, str]) -> None:
    """GitHub may not show an SVG. It prefers an output's HTML, so the pictures in that become PNGs too."""

    def image(found: re.Match[str]) -> str:
        svg = b64decode(found[1]).decode()
        width = round(float(fromstring(svg).attrib["width"]))
        return f'src="data:image/png;base64,{as_png(svg)}" width="{width}"'

    if plot := data.get("image/png", "").strip():
        data["image/png"] = shrunk(b64decode(plot))
        if "text/html" in data:
            data["text/html"] = data["text/html"].replace(plot, data["image/png"])
    if "text/html" in data:
        data["text/html"] = re.sub(r'src="data:image/svg\+xml;base64,([^"]*)"', image, data["text/html"])
    if "image/svg+xml" in data:
        data["image/png"] = as_png(data["image/svg+xml"])


def height_of(cell: nbformat.NotebookNode) -> float:
    """Roughly how tall a cell is on a slide, with its folds closed."""

    def shown(text: str) -> float:
        text = re.sub(r"(?s)(?<=</summary>).*?</details>", "", text) if "<details>" in text else text
        height = ROW * text.count("<tr")
        for png, width in re.findall(r'base64,([^"]*)"[^>]*? width="(\d+)"', text):
            picture = Image.open(BytesIO(b64decode(png)))
            height += min(int(width), 800) * picture.height / picture.width
        lines = re.sub(r"(?s)<table.*?</table>|<[^>]*>", "", re.sub(r"</(p|li)>", "\n", text)).splitlines()
        return height + LINE_OF_PROSE * sum(
            2.5 if line.startswith(("#", "$$")) else ceil(len(line) / LETTERS_IN_A_LINE) or 0.5
            for line in lines
        )

    if cell.cell_type == "markdown":
        return CELL_MARGIN + shown(cell.source)
    height = CELL_MARGIN + LINE_OF_CODE * len(cell.source.splitlines()) * (not is_prediction(cell))
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text", "")})
        plain = LINE_OF_CODE * len(data.get("text/plain", "").splitlines())
        height += CELL_MARGIN + (shown(data["text/html"]) if "text/html" in data else plain)
    return height


def is_prediction(cell: nbformat.NotebookNode) -> bool:
    return cell.cell_type == "code" and cell.source.startswith("ps.predict(")


def set_slides(cells: list[nbformat.NotebookNode]) -> None:
    """A heading starts a slide. It goes on beneath when it is full, and after a prediction."""
    used = 0.0
    for cell in cells:
        height = height_of(cell)
        cell.metadata.pop("slideshow", None)
        if cell.cell_type == "markdown" and re.match(r"##? ", cell.source):
            cell.metadata.slideshow, used = {"slide_type": "slide"}, 0
        elif used + height > SLIDE_HEIGHT and not cell.source.startswith("<details>"):
            cell.metadata.slideshow, used = {"slide_type": "subslide"}, 0
        used += SLIDE_HEIGHT if is_prediction(cell) else height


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
        if is_prediction(cell):
            # The code holds the answer. JupyterLab heeds the first of these, and nbconvert the second.
            cell.metadata.update(jupyter={"source_hidden": True}, transient={"remove_source": True})
            # Only the stored output has the answer in it, so a fresh one differs.
            cell.metadata.tags = ["nbval-ignore-output"]
        for output in cell.get("outputs", []):
            # Without its model a stored widget is an error message in JupyterLab. Its picture stays.
            output.get("data", {}).pop(WIDGET_VIEW, None)
            store_pictures_as_png(output.get("data", {}))
    set_slides(notebook.cells)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"POKERSOL_HOME": home, "POKERSOL_STORING_OUTPUTS": "1", "TQDM_DISABLE": "1"}
        for name in sys.argv[1:]:
            started = time.perf_counter()
            # A notebook may save files, so it runs in a copy of its folder.
            run(
                Path(name),
                copytree(Path(name).parent / "lessons", Path(home, Path(name).stem, "lessons")).parent,
            )
            print(f"{name}: {time.perf_counter() - started:.0f} s")
