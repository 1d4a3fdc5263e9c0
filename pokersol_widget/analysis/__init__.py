"""Odds, advice and simulation."""

import lazy_loader

# ps.strategies is a module, which the top of the package asks this one for.
__getattr__, *_ = lazy_loader.attach(__name__, ["strategies"])
