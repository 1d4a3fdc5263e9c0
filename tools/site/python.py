"""The Python that a browser downloads: Pyodide, the libraries and the package.

All of it is compiled to bytecode beforehand, which halves the wait for the first move. It is also
gzipped here, so that the download is small even from a host that compresses nothing.
"""

import gzip
import io
import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

from .folders import HERE, JS, PYODIDE, ROOT, cached
from .lessons import copy_lesson
from .programs import PIP, run

PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
#: Folders and files that nothing in a browser imports or reads.
UNUSED_IN_STDLIB = ["_pyrepl", "doctest.py", "mailbox.py", "pdb.py", "unittest", "xmlrpc"]
UNUSED_IN_LIBRARIES = [
    "tests",
    "testing",
    "f2py",
    "_pyinstaller",
    "include",
    "_examples",
    "*.pyi",
    "*.pxd",
    "*.a",
    "*_tests.*",
]
UNUSED_IN_PACKAGE = ["__pycache__", "static", "widgets", "*plot*.py", "figures.py", "cli.py", "editions.py"]
#: The archives that download while the visitor plays, and the parts of the package that are in them.
REST = ("libraries", "package")
REST_OF_PACKAGE = ["*.npz", "pokersol_widget/teaching/*", "pokersol_widget/site/lessons/*"]


def download_wheels(requirements: Path, *included: Path) -> Path:
    """A folder of the wheels that a file pins, for Pyodide. The file may include others."""
    command = [*PIP, "download", "--no-deps", "--only-binary=:all:", *PLATFORM, "-r", requirements]
    return cached("wheels", [requirements, *included], lambda folder: run([*command, "-d", folder]))


def runtime() -> dict[str, bytes]:
    """The interpreter, its standard library and the pinned libraries, which seldom change."""
    requirements = HERE / "requirements.txt"

    def fill(folder: Path) -> None:
        for name, file in {"interpreter": "pyodide.asm.wasm", "loader": "pyodide.asm.mjs"}.items():
            (folder / f"{name}.bin").write_bytes(_gzip((PYODIDE / file).read_bytes()))
        with tempfile.TemporaryDirectory() as scratch:
            stdlib, libraries = Path(scratch, "stdlib"), Path(scratch, "libraries")
            _unpack([PYODIDE / "python_stdlib.zip"], stdlib, UNUSED_IN_STDLIB)
            _unpack(download_wheels(requirements).iterdir(), libraries, UNUSED_IN_LIBRARIES)
            _compile(stdlib, libraries)
            for part in (stdlib, libraries):
                (folder / f"{part.name}.bin").write_bytes(_pack(part, part.rglob("*")))

    folder = cached("runtime", [requirements, PYODIDE / "package.json", Path(__file__)], fill)
    return {file.stem: file.read_bytes() for file in sorted(folder.iterdir())}


def package(lessons: dict[str, Path], topics: Path | None = None) -> dict[str, bytes]:
    """The package, with the lessons and a teacher's topics: what the first board needs, and the rest."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        unused = shutil.ignore_patterns(*UNUSED_IN_PACKAGE)
        shutil.copytree(ROOT / "pokersol_widget", folder / "pokersol_widget", ignore=unused)
        site = folder / "pokersol_widget" / "site"
        if topics:
            shutil.copyfile(topics, site / "own_topics.py")
        (site / "lessons").mkdir()
        for name, file in lessons.items():
            copy_lesson(file, site / "lessons" / f"{name}.md")
        _unpack(download_wheels(HERE / "requirements.txt").glob("lazy_loader-*"), folder, UNUSED_IN_LIBRARIES)
        _compile(folder)
        files = set(folder.rglob("*"))
        rest = {
            file for file in files for part in REST_OF_PACKAGE if fnmatch(str(file.relative_to(folder)), part)
        }
        return {"board": _pack(folder, files - rest), "package": _pack(folder, rest)}


def _unpack(archives: Iterable[Path], folder: Path, unused: list[str]) -> None:
    for file in archives:
        with zipfile.ZipFile(file) as archive:
            for name in archive.namelist():
                if not any(fnmatch(part, pattern) for part in name.split("/") for pattern in unused):
                    archive.extract(name, folder)


def _compile(*folders: Path) -> None:
    """Bytecode belongs to one version of Python, so Pyodide's own must write it."""
    run(["node", JS / "site/compile.mjs", *folders])


def _pack(folder: Path, files: Iterable[Path]) -> bytes:
    """A zip with no sources and no dates. Gzipping it whole saves more than compressing each file."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in sorted(files):
            if file.is_file() and file.suffix != ".py":
                archive.writestr(zipfile.ZipInfo(file.relative_to(folder).as_posix()), file.read_bytes())
    return _gzip(packed.getvalue())


def _gzip(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
