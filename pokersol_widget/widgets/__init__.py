"""The widgets, which carry screens to and from Jupyter and give them traits and methods."""
