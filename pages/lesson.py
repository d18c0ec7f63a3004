"""A lesson to step through with a clicker."""

from ui.lessons.page import show_lessons

show_lessons()
