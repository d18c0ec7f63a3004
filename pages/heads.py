"""Why more than one?"""

from ui.shell.frame import show_page

show_page("heads")
