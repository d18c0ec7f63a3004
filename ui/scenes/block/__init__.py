"""What else is in a layer?"""

from .hull import FEED_FORWARD
from .layer_map import THE_MAP
from .norm_by_hand import LAYER_NORM_BY_HAND
from .norm_stages import LAYER_NORM
from .part_scores import TAKE_A_PART_OUT
from .residuals import RESIDUALS

SCENES = (LAYER_NORM, LAYER_NORM_BY_HAND, THE_MAP, RESIDUALS, FEED_FORWARD, TAKE_A_PART_OUT)
