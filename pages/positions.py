"""How does it know the order?"""

from ui.frame import show_page
from ui.scenes.inventing import INVENTING_IT
from ui.scenes.lengths import LONGER_THAN_TRAINING
from ui.scenes.position_tables import LEARNED_AND_SINUSOIDAL
from ui.scenes.rotation import SHIFT_IS_ROTATION
from ui.scenes.shuffle import SHUFFLE
from ui.scenes.sinusoids import THE_FORMULA, WORD_PLUS_POSITION

show_page(
    "positions",
    LEARNED_AND_SINUSOIDAL,
    SHUFFLE,
    INVENTING_IT,
    THE_FORMULA,
    WORD_PLUS_POSITION,
    SHIFT_IS_ROTATION,
    LONGER_THAN_TRAINING,
)
