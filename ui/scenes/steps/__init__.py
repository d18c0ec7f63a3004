"""How is it computed?"""

from .by_hand import BY_HAND
from .geometry import GEOMETRY
from .many_heads import MANY_HEADS
from .self_and_cross import WHY_SELF
from .three_roles import THREE_ROLES

SCENES = (BY_HAND, THREE_ROLES, GEOMETRY, MANY_HEADS, WHY_SELF)
