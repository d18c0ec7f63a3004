"""What is a Transformer?"""

from ui.shell.frame import show_page

show_page("overview")
