"""Learners. A system sees training items and test inputs, never the database or an answer."""
