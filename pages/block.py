"""What else is in a layer?"""

from ui.frame import show_page
from ui.scenes.block import LAYER_NORM

show_page("block", LAYER_NORM)
