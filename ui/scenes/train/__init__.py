"""Does it matter for learning?"""

from .free import FREE_MODE
from .own_data import YOUR_OWN_DATA
from .race import RACES

SCENES = (RACES, FREE_MODE, YOUR_OWN_DATA)
