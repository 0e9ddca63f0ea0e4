"""Writing a game file. It takes no viewer: a file is passed on, so it holds what a visitor sees."""
