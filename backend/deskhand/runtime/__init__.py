"""Starting, driving and following runs."""
