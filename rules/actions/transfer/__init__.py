"""Storing a game file. Its rows are written as it gives them: nothing is matched or bound again."""
