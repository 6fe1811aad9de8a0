"""The settings and the map, to take away."""

from functools import partial

import streamlit as st

from nms_core.tuning import reports
from nms_lab import state
from nms_lab.downloads import settings_as_code
from nms_lab.i18n import _
from nms_lab.tune.study import Study


def export(study: Study) -> None:
    visit = state.visit()
    table = partial(reports.map_csv, study.dataset, study.swept(visit.settings, visit.match_iou))
    with st.container(horizontal=True, gap="xsmall"):
        settings = reports.settings_json(visit.settings)
        st.download_button(_("Settings (JSON)"), settings, "nms_settings.json", on_click="ignore")
        st.download_button(_("Map (CSV)"), table, "nms_map.csv", on_click="ignore")
    settings_as_code(study.dataset.entries[0].layout)
