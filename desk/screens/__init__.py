"""The director's screens. Each module has a `screen`, which the application finds by itself."""
