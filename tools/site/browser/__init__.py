"""The site's own Python. It runs in the browser, as the package ``pokersol_site``."""
