"""Does it matter for learning?"""

from ui.shell.frame import show_page

show_page("train")
