"""Morphological complexity: corpus measures, their analysis, and the same questions asked of paradigms."""
