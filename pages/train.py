"""Does it matter for learning?"""

from ui.frame import show_page

show_page("train")
