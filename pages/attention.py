"""What does each word look at?"""

from ui.frame import show_page
from ui.scenes.attention import ALL_HEADS, MATRIX, WHY_THIS_WEIGHT
from ui.scenes.compare import COMPARE
from ui.scenes.rollout import THROUGH_THE_LAYERS

show_page("attention", MATRIX, ALL_HEADS, WHY_THIS_WEIGHT, COMPARE, THROUGH_THE_LAYERS)
