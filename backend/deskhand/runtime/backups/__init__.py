"""The parts of backing up that must work when the database does not: the file, restoring, and the checks."""
