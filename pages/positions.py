"""How does it know the order?"""

from ui.frame import show_page
from ui.scenes.positions import LEARNED_AND_SINUSOIDAL

show_page("positions", LEARNED_AND_SINUSOIDAL)
