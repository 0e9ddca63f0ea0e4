"""The pages for pasting a post and reviewing it."""
