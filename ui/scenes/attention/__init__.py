"""What does each word look at?"""

from .compare import COMPARE
from .rollout import THROUGH_THE_LAYERS
from .weights import ALL_HEADS, MATRIX, WHY_THIS_WEIGHT

SCENES = (MATRIX, ALL_HEADS, WHY_THIS_WEIGHT, COMPARE, THROUGH_THE_LAYERS)
