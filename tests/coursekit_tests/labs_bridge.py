"""Calls the labs' JavaScript from Python, in one Node.js process."""

import atexit
import functools
import itertools
import json
import random
import subprocess
from pathlib import Path


@functools.cache
def _node():
    script = Path(__file__).with_suffix(".mjs")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen(["node", script], encoding="utf-8", **pipes)
    atexit.register(process.communicate)
    return process


def js(function, *arguments):
    """The result of a JavaScript function, given by its name or its source."""
    print(f"({function})(...{json.dumps(arguments)})", file=_node().stdin, flush=True)
    answer = json.loads(_node().stdout.readline())
    assert "error" not in answer, answer["error"]
    return answer.get("value")


def controls(name):
    return js("(name) => labs[name].controls", name)


def extremes(control):
    if control["type"] == "slider":
        return [control["min"], control["max"]]
    return list(control.get("choices", [False, True]))


def completed(name, changes):
    """The state that the lab takes when `changes` are made to its initial state."""
    source = "(n, s) => confine(labs[n].controls, { ...initialState(labs[n].controls), ...s })"
    return js(source, name, changes)


def random_state(name, generator):
    def pick(control):
        if control["type"] != "slider":
            return generator.choice(extremes(control))
        value = generator.uniform(control["min"], control["max"])
        return generator.choice(control.get("stops") or [js("snap", control, value)])

    return completed(name, {key: pick(control) for key, control in controls(name).items()})


def presets(name):
    source = """(name) => Object.values(labs[name].presets ?? {}).map((values) =>
        typeof values === "function" ? values(initialState(labs[name].controls)) : values)"""
    return [completed(name, changes) for changes in js(source.replace("\n", " "), name)]


@functools.cache
def states(name):
    """Every corner of the controls' ranges, points inside, zeros, and the presets."""
    ends = {key: extremes(control) for key, control in controls(name).items()}
    corners = [dict(zip(ends, values, strict=True)) for values in itertools.product(*ends.values())]
    generator = random.Random(0)
    inside = [random_state(name, generator) for _ in range(40)]
    zeros = {key: 0 for key, c in controls(name).items() if c.get("min", 1) <= 0}
    return [completed(name, state) for state in [*corners, zeros]] + inside + presets(name)


def query_of(name, state):
    return js("(name, state) => writeQuery(name, labs[name].controls, state, '')", name, state)
