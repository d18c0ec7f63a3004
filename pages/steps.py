"""How is it computed?"""

from ui.frame import show_page

show_page("steps")
