"""SVG, HTML and plots, for static display."""
