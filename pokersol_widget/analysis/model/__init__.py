"""The learned forecast of each line's final hand, and the expert that plays by it."""
