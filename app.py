"""Attention Lab. Start it with `streamlit run app.py`."""

from ui.shell.navigation import navigation

navigation().run()
