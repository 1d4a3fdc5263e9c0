"""The only code that touches the user's data folder."""
