"""Why divide by the square root of d_k?"""

from ui.frame import show_page
from ui.scenes.scaling import DOT_PRODUCTS_SPREAD

show_page("scaling", DOT_PRODUCTS_SPREAD)
