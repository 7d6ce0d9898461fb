"""One folder for each thing that Deskhand can do."""
