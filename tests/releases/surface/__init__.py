"""What the docs of a release told programs and hosts to rely on, against a real server."""
