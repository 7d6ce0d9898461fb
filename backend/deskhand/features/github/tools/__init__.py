"""The tools, all of them unlisted."""
