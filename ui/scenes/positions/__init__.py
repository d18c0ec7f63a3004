"""How does it know the order?"""

from .inventing import INVENTING_IT
from .lengths import LONGER_THAN_TRAINING
from .position_tables import LEARNED_AND_SINUSOIDAL
from .rotation import SHIFT_IS_ROTATION
from .shuffle import SHUFFLE
from .sinusoids import THE_FORMULA, WORD_PLUS_POSITION

SCENES = (
    LEARNED_AND_SINUSOIDAL,
    SHUFFLE,
    INVENTING_IT,
    THE_FORMULA,
    WORD_PLUS_POSITION,
    SHIFT_IS_ROTATION,
    LONGER_THAN_TRAINING,
)
