"""The anywidget classes, with their requests and snapshots."""
