"""What does each word look at?"""

from ui.shell.frame import show_page

show_page("attention")
