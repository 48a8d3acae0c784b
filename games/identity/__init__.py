"""Which person a browser is."""
