"""What else is in a layer?"""

from ui.shell.frame import show_page

show_page("block")
