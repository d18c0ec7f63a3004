"""Why more than one?"""

from .head_count import HOW_MANY
from .head_roles import ROLES
from .switch_off import SWITCH_OFF
from .two_places import TWO_PLACES

SCENES = (ROLES, SWITCH_OFF, HOW_MANY, TWO_PLACES)
