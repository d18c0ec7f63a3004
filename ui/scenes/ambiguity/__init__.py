"""Who has the telescope?"""

from .readings import TWO_READINGS
from .senses import TWO_SENSES
from .textbook import TEXTBOOK_PICTURE
from .word_swap import CHANGE_ONE_WORD

SCENES = (TWO_READINGS, CHANGE_ONE_WORD, TEXTBOOK_PICTURE, TWO_SENSES)
