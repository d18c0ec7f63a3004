"""Who has the telescope?"""

from .pairs import CHANGE_ONE_WORD
from .readings import TWO_READINGS
from .senses import TWO_SENSES
from .textbook import TEXTBOOK_PICTURE

SCENES = (TWO_READINGS, TEXTBOOK_PICTURE, CHANGE_ONE_WORD, TWO_SENSES)
