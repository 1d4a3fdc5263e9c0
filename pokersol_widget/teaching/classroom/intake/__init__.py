"""Finding the names and the codes in what a class hands in."""
