"""Who has the telescope?"""

from ui.shell.frame import show_page

show_page("ambiguity")
