"""How does this become GPT?"""

from ui.shell.frame import show_page

show_page("generate")
