"""The loop, the tools it calls and the log it keeps."""
