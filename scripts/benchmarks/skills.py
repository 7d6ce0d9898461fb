"""What skills add to the start of a run, with the built-in ones and with a thousand more."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.model import calls
from benchmarks.rig import Rig, Row, milliseconds
from benchmarks.tools import TIMES, step_ms

COUNT = 1000


def _prompt_bytes(rig: Rig) -> int:
    events = map(json.loads, rig.run(options=("--json",)).splitlines())
    return sum(len(event["text"].encode()) for event in events if event.get("topic") == "skills")


def measure(rig: Rig) -> Iterator[Row]:
    yield "The built-in skills in the prompt", _prompt_bytes(rig), "bytes"
    yield "Start to the first request, with those", rig.first_request_ms(), "ms"
    for number in range(COUNT):
        folder = Path(rig.environment["DESKHAND_HOME"], "users/owner/skills", f"skill-{number}")
        folder.mkdir(parents=True)
        head = (
            f'name: skill-{number}\ndescription: "Use when: task {number} is due"\ntriggers: [task {number}]'
        )
        (folder / "SKILL.md").write_text(f"---\n{head}\n---\n{'Do the next step. ' * 200}")
    yield "1,000 more skills in the prompt", _prompt_bytes(rig), "bytes"
    yield "Start to the first request, with 1,000 skills", rig.first_request_ms(), "ms"
    yield "`find_skills` among them", step_ms(rig, *[calls("find_skills", query="task 512")] * TIMES), "ms"
    with rig.serving() as backend:
        yield "Listing their slash commands", milliseconds(lambda: backend.get("/commands")), "ms"
