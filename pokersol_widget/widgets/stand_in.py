"""What a reopened notebook shows where a widget was.

JupyterLab saves a live widget's id. Once the kernel has gone it shows "model not found", and ignores any picture in
the same output. So a second output, ahead of the widget, stays hidden until that error follows it.
"""

from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from ..views.html import paragraph

_WORDS = "This is a still picture: to carry on, run the notebook’s cells again from the top."
# Each :has() names its own class and looks only at children, or every click in the notebook would pay for it.
_AREA = ".jp-OutputArea-child"
_OWN = f"{_AREA}:has(> .jp-OutputArea-output > .ps-stand-in)"
#: The output's own element has this class only when it holds the error.
_ERROR = "> .jp-OutputArea-output.jupyter-widgets"
_STYLE = (
    f"{_OWN}:not(:has(+ {_AREA} {_ERROR})), {_OWN} + {_AREA}:has({_ERROR}) {{ display: none }} "
    ".jp-OutputArea-child .ps-stand-in[hidden] { display: block !important }"
)


def show_stand_in(picture: str) -> None:
    """``picture`` is HTML. Only a notebook that is open in an editor names the cell that it runs."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = getattr(kernel, "get_parent", lambda: None)()
    if request and "cellId" in request.get("metadata", {}):
        page = f'<style>{_STYLE}</style><div class="ps-stand-in" hidden>{paragraph(_WORDS)}{picture}</div>'
        publish_display_data({"text/html": page})  # type: ignore[no-untyped-call]
