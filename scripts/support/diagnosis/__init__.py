"""Tells a wrong program where it goes wrong. It decides no verdict and no mark."""
