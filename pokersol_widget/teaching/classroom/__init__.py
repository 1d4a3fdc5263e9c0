"""From a class's answers to a report: ``sources`` opens them, ``reading`` finds the names and codes."""
