"""What the web site runs in the browser: the screen for each link, and the Teach page."""
