"""From a class's hand-in to its marks and letters."""
