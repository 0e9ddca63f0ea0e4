"""The pages of threads and comments."""
