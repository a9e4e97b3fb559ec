"""All that we say to a student, apart from the logic that chooses it."""
