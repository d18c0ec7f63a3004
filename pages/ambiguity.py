"""Who has the telescope?"""

from ui.frame import show_page

show_page("ambiguity")
