"""The pages on which an edition is reviewed, published and undone."""
