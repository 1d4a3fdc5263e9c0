"""JupyterLite, with the notebooks and the package ready to import.

Pyodide installs a package when a cell imports it, if its lock file lists it. So the lock file here gains
the package and the libraries that the site holds, and points at Pyodide's own distribution for the rest.
"""

import hashlib
import json
import shutil
import sys
import tempfile
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from pokersol_widget.cli import copy_notebooks

from .folders import HERE, PYODIDE, ROOT, cached
from .programs import PIP, run
from .python import download_wheels

DISTRIBUTION = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
#: What the package needs that has no wheel for Pyodide on PyPI.
FROM_DISTRIBUTION = ["matplotlib", "pandas"]
#: A browser streams WebAssembly only from a host that names its type, so this reads it whole.
ANY_WASM_TYPE = """WebAssembly.instantiateStreaming = async (response, imports) =>
  WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
"""
#: JupyterLite takes any service worker that controls its page, such as the site's, for its own. It then goes without
#: one, which its files need, or removes every one on the host. Shown none, it just registers its own.
OWN_WORKER = """<script>
navigator.serviceWorker && Object.defineProperty(navigator.serviceWorker, "controller", { value: null });
</script>"""
KERNEL = {
    "pyodideUrl": "./static/pyodide/pyodide.js",
    # JupyterLite keeps /drive in the browser's storage, so Best outlives the kernel.
    "loadPyodideOptions": {"env": {"POKERSOL_HOME": "/drive/.pokersol"}},
}
SETTINGS = {
    "appName": "Poker Solitaire",
    "exposeAppInBrowser": True,
    "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": KERNEL},
}


def build_notebooks(out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        copy_notebooks(source / "files")
        settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": SETTINGS}
        (source / "jupyter-lite.json").write_text(json.dumps(settings), encoding="utf-8")
        options = ["--apps", "lab", "--no-sourcemaps", "--no-unused-shared-packages", "--output-dir", out]
        run([_builder(), "-I", "-m", "jupyterlite_core", "build", *options], folder=source)
    page = out / "lab/index.html"
    page.write_bytes(page.read_bytes().replace(b"</head>", f"{OWN_WORKER}</head>".encode(), 1))
    _add_packages(out / "static/pyodide")
    _add_pyodide(out / "static/pyodide")


def _builder() -> Path:
    """A Python of JupyterLite's own, because its kernel's extension must stay out of real JupyterLab."""
    requirements = HERE / "jupyterlite-requirements.txt"
    python = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"

    def fill(folder: Path) -> None:
        run([sys.executable, "-m", "venv", "--without-pip", folder])
        run([*PIP, "--python", folder / python, "install", "-r", requirements])

    return cached("jupyterlite", [requirements], fill) / python


def _add_packages(folder: Path) -> None:
    wheels = download_wheels(HERE / "notebook-requirements.txt", HERE / "requirements.txt")
    shutil.copytree(wheels, folder)
    run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT])
    _add_markupsafe(folder)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    address = DISTRIBUTION.format(version=json.loads((PYODIDE / "package.json").read_bytes())["version"])
    packages = lock["packages"]
    for entry in packages.values():
        entry["file_name"] = address + entry["file_name"]
    held = {entry["name"]: entry for entry in map(_lock_entry, sorted(folder.iterdir()))}
    for name, entry in held.items():
        packages[name] = packages.get(name, {"imports": [], "depends": []}) | entry
    libraries = [name for name in held if name != "pokersol-widget"]
    packages["pokersol-widget"] |= {"imports": ["pokersol_widget"], "depends": libraries + FROM_DISTRIBUTION}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


def _add_markupsafe(folder: Path) -> None:
    """Jinja needs MarkupSafe, which has no wheel for Pyodide but works without its compiled part."""
    installed = distribution("markupsafe")
    with zipfile.ZipFile(folder / f"markupsafe-{installed.version}-py3-none-any.whl", "w") as wheel:
        for file in installed.files or []:
            if file.suffix == ".py" or file.name in ("METADATA", "LICENSE.txt"):
                wheel.writestr(zipfile.ZipInfo(file.as_posix()), file.read_binary())


def _add_pyodide(folder: Path) -> None:
    """Its scripts are renamed from .mjs, which some hosts, such as Debian's nginx, do not serve as JavaScript."""
    script = (PYODIDE / "pyodide.mjs").read_bytes().replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
    (folder / "pyodide.js").write_bytes(ANY_WASM_TYPE.encode() + script)
    shutil.copyfile(PYODIDE / "pyodide.asm.mjs", folder / "pyodide.asm.js")
    for name in ("pyodide.asm.wasm", "python_stdlib.zip"):
        shutil.copyfile(PYODIDE / name, folder / name)
    with zipfile.ZipFile(folder / "python_stdlib.zip", "a") as stdlib:
        stdlib.writestr(zipfile.ZipInfo("sitecustomize.py"), (HERE / "kernel_start.py").read_bytes())


def _lock_entry(wheel: Path) -> dict[str, Any]:
    name, version, *_ = wheel.name.split("-")
    sha256 = hashlib.sha256(wheel.read_bytes()).hexdigest()
    # A build tag in the name stops a browser from keeping an earlier build's wheel of the same version.
    file = wheel.rename(wheel.with_name(wheel.name.replace(f"-{version}-", f"-{version}-0{sha256[:12]}-", 1)))
    return {
        "name": name.lower().replace("_", "-"),
        "version": version,
        "file_name": file.name,
        "sha256": sha256,
        "install_dir": "site",
        "package_type": "package",
        "unvendored_tests": False,
    }
