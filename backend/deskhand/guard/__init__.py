"""What a run may do: the workspace and the policy."""
