"""Poker Solitaire as a Jupyter teaching widget. Start with ``play()``."""

import lazy_loader

__version__ = "0.3.0"

# The public names are in __init__.pyi. They load when first used, so the import is quick and needs no widget library.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
