"""How each kind of result shows itself in a notebook: a hint, a review, a simulation and so on."""
