"""Who has the telescope?"""

from ui.frame import show_page
from ui.scenes.pairs import CHANGE_ONE_WORD
from ui.scenes.readings import TWO_READINGS
from ui.scenes.senses import TWO_SENSES
from ui.scenes.textbook import TEXTBOOK_PICTURE

show_page("ambiguity", TWO_READINGS, TEXTBOOK_PICTURE, CHANGE_ONE_WORD, TWO_SENSES)
