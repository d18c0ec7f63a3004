"""Why more than one?"""

from ui.frame import show_page

show_page("heads")
