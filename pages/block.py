"""What else is in a layer?"""

from ui.frame import show_page

show_page("block")
