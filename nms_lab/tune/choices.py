"""Choices that outlive their widgets.

Streamlit knows a tab or an option by its title, and forgets a widget that is not on show. So a
change of language, of tab or of page would undo each choice. Here it is kept under a name of its
own in the session, where a click on a chart may set it too.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

Option = TypeVar("Option")


def dropdown(name: str, label: str, titles: Mapping[Option, str], **style: Any) -> Option:
    return _choose(st.selectbox, name, label, titles, **style)


def segments(name: str, label: str, titles: Mapping[Option, str]) -> Option:
    return _choose(st.segmented_control, name, label, titles, required=True)


def tabs(name: str, titles: Mapping[Option, str]) -> tuple[Option, DeltaGenerator]:
    """The open tab, and the place for its content."""
    chosen, wiring = _remembered(name, titles, titles)
    places = st.tabs(list(titles.values()), **wiring)
    return chosen, places[list(titles).index(chosen)]


def _choose(
    widget: Callable[..., object], name: str, label: str, titles: Mapping[Option, str], **style: Any
) -> Option:
    chosen, wiring = _remembered(name, titles, {option: option for option in titles})
    style |= {"format_func": titles.__getitem__, "label_visibility": "collapsed"}
    widget(label, list(titles), **wiring, **style)
    return chosen


def _remembered(
    name: str, titles: Mapping[Option, str], values: Mapping[Option, object]
) -> tuple[Option, dict[str, Any]]:
    """The last choice or else the first option, and the keywords that tie a widget to it.

    `values` has what the widget's state is for each option.
    """
    session, key = st.session_state, f"{name}_{hash(tuple(titles.values()))}"
    chosen: Option = session[name] if session.get(name) in titles else next(iter(titles))
    if session.get(key) != values[chosen]:
        session[key] = values[chosen]

    def keep() -> None:
        session[name] = next((each for each in values if values[each] == session[key]), chosen)

    return chosen, {"key": key, "on_change": keep}
