"""Lessons: scenes in an order, with notes and questions."""
