"""The yardstick: one knob, and one 8 by 8 heatmap of random numbers."""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

st.segmented_control("Knob", (1, 2), default=1, required=True, key="knob")
row, column = np.indices((8, 8)).reshape(2, -1)
cells = pd.DataFrame({"row": row, "column": column, "value": np.random.default_rng().random(64)})
st.altair_chart(alt.Chart(cells).mark_rect().encode(x="column:O", y="row:O", color="value:Q"))
