"""Storing, arranging, copying and deleting sheets and their parts."""
