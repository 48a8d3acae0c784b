"""The site with a few more routes, which show a test what the server sees."""
