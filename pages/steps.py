"""How is it computed?"""

from ui.shell.frame import show_page

show_page("steps")
