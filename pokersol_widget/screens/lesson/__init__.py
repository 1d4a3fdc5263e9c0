"""Reading, editing and exporting a lesson."""
