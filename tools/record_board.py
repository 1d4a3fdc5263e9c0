"""Record the README's animation in JupyterLab: a move, a hint and its reason. Run it with ``python -m``."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.browser.jupyter import Server, chromium, press

TARGET = Path(__file__).parents[1] / "docs" / "board.gif"
CELL = """
w = ps.play(seed="rainy day")
for _ in range(12):
    w.game.place(ps.strategies.expert(w.game.position))
w
"""


def record() -> list[tuple[Image.Image, int]]:
    """Each frame, with how many milliseconds to show it for."""
    frames = []
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        with server.running(), chromium() as browser:
            lab = server.open(browser)
            board = lab.run(CELL)

            def show(milliseconds: int) -> None:
                frames.append((Image.open(BytesIO(board.screenshot(animations="disabled"))), milliseconds))

            def play_well() -> None:
                square = lab.python("print(ps.hint(w.game.position).square)")
                board.locator(f'[data-square="{square}"]').hover()
                show(700)
                press(board, square)
                lab.page.mouse.move(0, 0)
                show(1300)

            show(1300)
            play_well()
            press(board, "Hint")
            show(6000)
            play_well()
            lab.close()
    return frames


if __name__ == "__main__":
    pictures, durations = zip(*record(), strict=True)
    first, *rest = (picture.convert("RGB").crop((0, 0, *pictures[0].size)) for picture in pictures)
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0)
