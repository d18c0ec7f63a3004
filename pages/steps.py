"""How is it computed?"""

from ui.frame import show_page
from ui.scenes.by_hand import BY_HAND
from ui.scenes.geometry import GEOMETRY
from ui.scenes.many_heads import MANY_HEADS
from ui.scenes.self_and_cross import WHY_SELF
from ui.scenes.three_roles import THREE_ROLES

show_page("steps", BY_HAND, THREE_ROLES, GEOMETRY, MANY_HEADS, WHY_SELF)
