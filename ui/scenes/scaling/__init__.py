"""Why divide by the square root of d_k?"""

from .assumptions import WHEN_IT_FAILS
from .dot_products import DOT_PRODUCTS_SPREAD
from .saturation import SOFTMAX_SATURATES
from .score_variance import IN_A_REAL_MODEL
from .softmax_gradients import GRADIENTS_VANISH
from .variance_rule import VARIANCE_RULE

SCENES = (
    DOT_PRODUCTS_SPREAD,
    VARIANCE_RULE,
    SOFTMAX_SATURATES,
    GRADIENTS_VANISH,
    WHEN_IT_FAILS,
    IN_A_REAL_MODEL,
)
