"""Turning what a web server sent into text. It is here so that its worker process loads no feature."""
