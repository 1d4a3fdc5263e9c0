"""Playing strategies many times: simulations, comparisons and tournaments."""
