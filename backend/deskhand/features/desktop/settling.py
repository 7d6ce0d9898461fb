"""What the desktop app's backend does once, on a thread, as it starts."""

import os
from pathlib import Path

from deskhand.features.desktop import autostart, command
from deskhand.features.desktop.installed import App
from deskhand.guard.sandbox.toolchains import login_path


def settle_in() -> None:
    os.environ["PATH"] = login_path(os.environ)
    app = App.locate()
    # An update renames an AppImage, and any app may be moved. A clone must not take an installed app's place.
    if app.packaged and autostart.opens_home_of(app):
        autostart.turn_on(app)
    if app.packaged and command.is_installed():
        command.install(app)


def describe() -> str:
    sample = App(["Deskhand"], Path("deskhand"), packaged=True)
    command.shell_script(sample)
    autostart.launch_agent(sample.launch)
    return f"start at login is {'on' if autostart.is_on() else 'off'}"
