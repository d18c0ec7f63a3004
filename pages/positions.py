"""How does it know the order?"""

from ui.shell.frame import show_page

show_page("positions")
