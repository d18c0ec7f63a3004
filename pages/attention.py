"""What does each word look at?"""

from ui.frame import show_page

show_page("attention")
