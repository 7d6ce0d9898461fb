"""Recording what each writing step changes, so that it can be undone."""
