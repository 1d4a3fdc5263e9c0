"""Playing strategies many times, and comparing them."""
