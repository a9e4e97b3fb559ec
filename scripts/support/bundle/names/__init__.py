"""The one model of what a name means. Joining and pruning both ask it."""
