"""Many strategies on the same deals, each in a process of its own."""
