"""What JupyterLite's Python runs as it starts, under the name ``sitecustomize``."""

import sys


class NotFetched:
    """Python asks this last. Pyodide says nothing when a download fails, and the import would only find no module."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if library := {"pandas": "pandas", "matplotlib": "Matplotlib"}.get(name):
            raise ModuleNotFoundError(
                f"{library} could not be fetched from cdn.jsdelivr.net, and this cell needs it. Check that your "
                "network allows that host. Then restart the kernel, and run the cells again.",
                name=name,
            )


sys.meta_path.append(NotFetched)
