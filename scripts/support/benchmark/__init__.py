"""How fast our programs are, against baselines."""
