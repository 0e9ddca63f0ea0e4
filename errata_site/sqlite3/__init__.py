"""Django's SQLite backend, made to notice when its files are taken away."""
