"""Can you work it out yourself?"""

from ui.shell.frame import show_page

show_page("exercises")
