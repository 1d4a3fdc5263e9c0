"""From the codes that a class hands in to a report. ``intake`` finds the names and the codes."""
