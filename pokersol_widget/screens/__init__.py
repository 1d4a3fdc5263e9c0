"""What each screen shows and the requests that it answers, with no widget library."""
