"""Learn: the lesson's slides, the playground and the homework."""

import streamlit as st

from nms_lab.classroom.homework.page import homework
from nms_lab.classroom.lesson.page import lesson
from nms_lab.classroom.modes import choose_mode
from nms_lab.classroom.playground.page import playground

parts = {"lesson": lesson, "playground": playground, "homework": homework}
st.fragment(parts[choose_mode()])()  # a finished change reruns only that part
