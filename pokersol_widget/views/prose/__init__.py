"""An author's Markdown, LaTeX and pictures, as HTML."""
