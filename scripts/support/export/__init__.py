"""What leaves the workspace: the bundle, and each judge's package."""
