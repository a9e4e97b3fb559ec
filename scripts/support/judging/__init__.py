"""Whether an output is right: rules, comparison and verdicts."""
