"""This site beside django-wiki and MkDocs Material, with the same book in each."""
