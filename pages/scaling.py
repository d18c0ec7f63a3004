"""Why divide by the square root of d_k?"""

from ui.frame import show_page
from ui.scenes.assumptions import WHEN_IT_FAILS
from ui.scenes.dot_products import DOT_PRODUCTS_SPREAD
from ui.scenes.saturation import SOFTMAX_SATURATES
from ui.scenes.score_variance import IN_A_REAL_MODEL
from ui.scenes.softmax_gradients import GRADIENTS_VANISH
from ui.scenes.variance_rule import VARIANCE_RULE

show_page(
    "scaling",
    DOT_PRODUCTS_SPREAD,
    VARIANCE_RULE,
    SOFTMAX_SATURATES,
    GRADIENTS_VANISH,
    WHEN_IT_FAILS,
    IN_A_REAL_MODEL,
)
