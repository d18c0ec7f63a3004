"""Why more than one?"""

from ui.frame import show_page
from ui.scenes.head_count import HOW_MANY
from ui.scenes.head_roles import ROLES
from ui.scenes.switch_off import SWITCH_OFF

show_page("heads", ROLES, SWITCH_OFF, HOW_MANY)
