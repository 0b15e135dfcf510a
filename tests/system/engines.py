"""Starts Debian's WebKit and Firefox, each behind Selenium's interface and in a home of its own."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.remote.command import Command
from selenium.webdriver.support.wait import WebDriverWait

# Seconds before giving up. Starting Python in the page on a busy machine is the longest wait.
PATIENCE = 300
FIREFOX_SETTINGS = """
// The system chooses the port, and Firefox writes it in the profile.
user_pref("marionette.port", 0);
// The site is served by address; Firefox's own services must stay out of reach.
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
"""


def _program(name, package):
    path = shutil.which(name)
    assert path, f"Missing prerequisite: {name} ({package})."
    return path


def _environment(home):
    """Nothing of the user's session: Firefox even refuses a home that belongs to someone else."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit(home):
    """WebKitGTK has no headless mode, so it draws on a virtual display."""
    program = _program("WebKitWebDriver", "webkit2gtk-driver")
    with _running(_program("Xvfb", "xvfb"), "-displayfd", "1", stdout=subprocess.PIPE) as xvfb:
        display = {"DISPLAY": f":{int(xvfb.stdout.readline())}"}
        # Emulating a graphics card would cost more than all the rest.
        settings = _environment(home) | display | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program, env=settings)
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


class Marionette:
    """Stands in for geckodriver, which Debian lacks: Firefox takes WebDriver's commands itself.

    A message is its length, a colon, then JSON. Add here any other command that a test needs.
    """

    COMMANDS = (
        (Command.NEW_SESSION, "NewSession"),
        (Command.GET, "Navigate"),
        (Command.W3C_EXECUTE_SCRIPT, "ExecuteScript"),
        (Command.FIND_ELEMENTS, "FindElements"),
        (Command.FIND_CHILD_ELEMENTS, "FindElements"),
        (Command.GET_ELEMENT_TEXT, "GetElementText"),
        (Command.GET_ELEMENT_PROPERTY, "GetElementProperty"),
        (Command.CLICK_ELEMENT, "ElementClick"),
        (Command.SEND_KEYS_TO_ELEMENT, "ElementSendKeys"),
        (Command.SET_WINDOW_RECT, "SetWindowRect"),
    )

    def __init__(self, stream):
        self.stream = stream
        self._receive()  # Its greeting.

    def _receive(self):
        length = b"".join(iter(lambda: self.stream.read(1).strip(b":"), b""))
        return json.loads(self.stream.read(int(length)))

    def execute(self, command, parameters):
        if command == Command.FIND_CHILD_ELEMENTS:
            parameters["element"] = parameters.pop("id")
        message = json.dumps([0, 0, f"WebDriver:{dict(self.COMMANDS)[command]}", parameters])
        self.stream.write(f"{len(message)}:{message}".encode())
        self.stream.flush()
        _, _, error, result = self._receive()
        if error:
            raise WebDriverException(f"{error['error']}: {error['message']}")
        return result if isinstance(result, dict) and "value" in result else {"value": result}


@contextmanager
def firefox(home):
    (home / "user.js").write_text(FIREFOX_SETTINGS)
    port = home / "MarionetteActivePort"
    command = [_program("firefox-esr", "firefox-esr"), "--headless", "--marionette"]
    with _running(*command, "--profile", home, env=_environment(home)):
        wait = WebDriverWait(port, PATIENCE, ignored_exceptions=[FileNotFoundError])
        address = ("127.0.0.1", int(wait.until(lambda file: file.read_text())))
        with socket.create_connection(address, PATIENCE) as link, link.makefile("rwb") as stream:
            yield webdriver.Remote(Marionette(stream), options=ArgOptions())
