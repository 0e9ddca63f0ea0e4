"""The whole site as one file, which either database can write and read."""
