"""Tells the values in an answer or an output from the fixed text around them."""
