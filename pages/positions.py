"""How does it know the order?"""

from ui.frame import show_page

show_page("positions")
