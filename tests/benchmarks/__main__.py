"""Run the benchmarks and print a Markdown table."""

import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

VERDICTS = {True: "met", False: "**missed**", None: ""}


def run_one(name):
    for result in importlib.import_module(f"tests.benchmarks.bench_{name}").run():
        print("|", " | ".join([*result[:4], VERDICTS[result.met]]), "|", flush=True)


def run_all(names):
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    if unknown := set(names) - set(known):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(known)}.")
    print("| What | Measured | Baseline | Target | |\n|---|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"POKERSOL_HOME": home, "TQDM_DISABLE": "1"}
        command = [sys.executable, "-m", "tests.benchmarks", "--here"]
        sys.exit(max(abs(subprocess.run([*command, name], env=env).returncode) for name in names or known))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--here"]:
        run_one(sys.argv[2])
    else:
        run_all(sys.argv[1:])
