"""Attention Lab. Start it with `streamlit run app.py`."""

from ui.navigation import navigation

navigation().run()
