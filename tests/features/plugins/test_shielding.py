"""A Python part that never answers."""

import asyncio
import threading

from deskhand.features.plugins import shielding
from deskhand.runtime.feature import Feature


def test_a_hook_that_hangs_is_reported_and_holds_no_message_back(monkeypatch):
    monkeypatch.setattr(shielding, "HOOK_SECONDS", 0.01)
    shield, over = shielding.Shield("sample"), threading.Event()
    hanging = Feature(
        "sample", notes=lambda _: over.wait() and {}, find_commands=lambda _: asyncio.Event().wait()
    )
    feature = shield.around(hanging)
    for ask in (lambda: feature.notes(None), lambda: asyncio.run(feature.find_commands(None))):
        shield.problem = None
        assert not ask()
        assert "took over" in shield.problem.en
    over.set()
