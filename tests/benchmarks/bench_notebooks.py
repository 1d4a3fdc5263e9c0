"""The experimental notebooks at full size: their time, and whether their prose still holds."""

import time

from tests.notebooks.claims import CLAIMS, holds, run_code

from .harness import Result


def run():
    for name, claims in CLAIMS.items():
        start = time.process_time()
        names = run_code(name)
        duration = time.process_time() - start
        yield Result(f"`{name}`, its code", f"{duration:.0f} s of CPU", "", "20 s", duration <= 20)
        for claim, found, low, high in claims(names):
            yield Result(claim, found.text(2), "", f"{low:.3g} to {high:.3g}", holds(found, low, high))
