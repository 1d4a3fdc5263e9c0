"""Makes the forecast model's weights: `python -m pokersol_widget.training`. Needs the extra `train`."""
