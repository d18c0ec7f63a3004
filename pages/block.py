"""What else is in a layer?"""

from ui.frame import show_page
from ui.scenes.hull import FEED_FORWARD
from ui.scenes.layer_map import THE_MAP
from ui.scenes.norm_by_hand import LAYER_NORM_BY_HAND
from ui.scenes.norm_stages import LAYER_NORM
from ui.scenes.part_scores import TAKE_A_PART_OUT
from ui.scenes.residuals import RESIDUALS

show_page(
    "block", LAYER_NORM, LAYER_NORM_BY_HAND, THE_MAP, RESIDUALS, FEED_FORWARD, TAKE_A_PART_OUT
)
