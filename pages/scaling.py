"""Why divide by the square root of d_k?"""

from ui.shell.frame import show_page

show_page("scaling")
