"""What all labs share: French numbers, clipping, URLs, and sound output at any setting."""

import random
import re
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursekit.outputs.site.labs.bundle import lab_names
from coursekit_tests.labs_bridge import controls, js, presets, query_of, random_state, states

READ = "(name, query) => readQuery(name, labs[name].controls, query)"
WRITE = "(name, state, query) => writeQuery(name, labs[name].controls, state, query)"

every_lab = pytest.mark.parametrize("name", lab_names())


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.125, "0,125"),
        (-1.17829, "−1,18"),
        (13756, "13 756"),
        (1000, "1000"),
        (1e-6, "10⁻⁶"),
        (9.9999e-7, "10⁻⁶"),
        (-3.7e-12, "−3,7 × 10⁻¹²"),
        (2e9, "2 × 10⁹"),
        (-0.0, "0"),
    ],
)
def test_numbers_are_french(value, text):
    assert re.sub(r"\s", " ", js("number", value)) == text


def test_a_runaway_line_is_cut_at_the_frame():
    clipped = js("clipLine", [[50, 50], [1e200, 50], [None, None]], [100, 100])
    assert clipped["data"].startswith("M50 50L101 50")
    assert clipped["exit"]["angle"] == pytest.approx(0, abs=1e-6)


def test_level_sets_lie_on_their_level():
    data = js("() => levelSets((x, y) => Math.hypot(x - 50, y - 50), [30], [100, 100], 2)")
    vertices = np.array(re.findall(r"[\d.]+", data), dtype=float).reshape(-1, 2)
    assert len(vertices) > 200
    np.testing.assert_allclose(np.hypot(*(vertices - 50).T), 30, atol=0.1)


@every_lab
def test_any_setting_gives_a_clean_drawing_and_sentence(name):
    for state in states(name):
        drawn = js("markup", name, state)
        assert not re.search("NaN|Infinity|undefined|null", drawn["svg"]), state
        assert len(drawn["svg"]) < 400_000, state
        assert not re.search(r"NaN|∞|undefined|indéfini|\d\.\d|\de[+-]|'", drawn["sentence"]), state
        assert drawn["sentence"].strip().endswith((".", "!")), state


@every_lab
def test_a_knob_is_always_there_and_hangs_clear_of_its_point(name):
    fingertip, knob_radius = 30, 8
    for state in states(name):
        for knob in js("knobs", name, state):
            assert knob, state
            assert knob["point"] >= fingertip or knob["frame"] >= knob_radius, state


@every_lab
def test_no_address_takes_a_slider_out_of_the_range_that_other_controls_give_it(name):
    sliders = {key: c for key, c in controls(name).items() if c["type"] == "slider"}
    bounds = "(name, key, state) => bounds(labs[name].controls[key], state)"
    for state in states(name):
        for key, control in sliders.items():
            low, high = js(bounds, name, key, state)
            for value in (control["min"], control["max"], control["initial"]):
                answer = js(READ, name, query_of(name, state | {key: value}))
                assert low <= answer["state"][key] <= high
                if value != control["initial"]:
                    assert (control["label"] in answer["refused"]) != (low <= value <= high)


@every_lab
def test_any_state_survives_its_url(name):
    generator = random.Random(1)
    initial = js(READ, name, "")["state"]
    for state in [*presets(name), *(random_state(name, generator) for _ in range(10))]:
        query = js(WRITE, name, state, "?autre=1")
        assert js(READ, name, query) == {"state": state, "refused": []}
        assert js(WRITE, name, initial, query) == "autre=1"


@every_lab
@pytest.mark.parametrize(
    "text", ["", " ", "NaN", "Infinity", "1e999", "-1e9", "0x1", "1,2,3", "constructor", "<b>"]
)
def test_bad_url_values_are_refused_by_name(name, text):
    answer = js(READ, name, urlencode({f"{name}.{key}": text for key in controls(name)}))
    assert answer["state"] == js(READ, name, "")["state"]
    assert answer["refused"] == [control["label"] for control in controls(name).values()]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text() | st.floats().map(str))
def test_no_url_value_leaves_its_range(text):
    state = js(READ, "newton", urlencode({"newton.x": text, "newton.k": text}))["state"]
    assert -2 <= state["x"] <= 2
    assert state["k"] in range(21)


def test_url_values_may_be_typed_in_french():
    assert js(READ, "newton", urlencode({"newton.x": " −0,5"}))["state"]["x"] == -0.5
