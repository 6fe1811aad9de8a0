"""Start with `streamlit run app.py`. The pages are in pages/, and the shell in nms_lab/shell.py."""

import streamlit as st

from nms_lab import server

app = st.App(**server.parts())
