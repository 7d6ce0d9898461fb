"""A seeded task with side effects, and a model that knows where it is only from what each request holds.

Every call carries a mark, `fx-STEP-CALL`. One that has an effect leaves its mark, as a line, in one file.
"""

import json
import re

from support.mock_model import call

WINDOW = 5000
MARK = re.compile(r"fx-(\d+)-\d")
FILLER = "river stone cloud paper light\n"
FILES = {"ledger": "", "notes": "old\n", "draft": "END\n", "reference": FILLER * 90}
PACE = 0.1
TROUBLE = (
    {"status": 429, "headers": {"retry-after-ms": "30"}, "body": {"error": {"message": "Slow down"}}},
    {"status": 500, "headers": {"retry-after-ms": "30"}, "body": {"error": {"message": "Oops"}}},
    {"cut": True},
)


class LongTask:
    """`effects` leads from a mark to its file, and `marks` holds those of all calls."""

    def __init__(self, chance):
        self.effects = {}
        self.marks = []
        self._chance = chance
        kinds = [self._command, self._command, self._write, self._write, self._edit, self._together]
        kinds += [self._read, self._read, self._approval, self._question, self._speech]
        chance.shuffle(kinds)
        self._steps = []
        for kind in kinds:
            self._steps.append({"thinking": "Next.", "text": "On it.", "calls": kind()})
        self._first_tries = {kinds.index(self._speech): self._slowly()}
        others = [number for number in range(len(kinds)) if number not in self._first_tries]
        self._first_tries[chance.choice(others)] = chance.choice(TROUBLE)

    def reply(self, body):
        number = _reached(body) + 1
        if number == len(self._steps):
            return {"text": "All done."}
        return self._steps[number] | self._first_tries.pop(number, {})

    def aside(self, body):
        """Serves as a summary, which is all that remains of the older steps."""
        return {"text": f"Reached fx-{_reached(body)}-0."}

    def _mark(self, file=None):
        start = f"fx-{len(self._steps)}-"
        self.marks.append(mark := f"{start}{sum(other.startswith(start) for other in self.marks)}")
        if file:
            self.effects[mark] = file.format(mark)
        return mark

    def _slowly(self):
        pieces = self._chance.choice([4, 28])
        return {"thinking": "", "text": "".join(f"piece {n:05} " for n in range(pieces)), "pace": PACE}

    def _command(self, **more):
        # The long sleep shows if anything outlives a kill.
        command = f"sleep 600 & sleep 0.03; echo {self._mark('ledger')} >>ledger; sleep 0.03"
        return [call("shell", command=command, **more)]

    def _approval(self):
        return self._command(unconfined=True)

    def _question(self):
        return [call("ask_user", question=self._mark())]

    def _write(self):
        mark = self._mark("made/{}")
        return [call("write_file", path=f"made/{mark}", content=f"{mark}\n{FILLER * 90}")]

    def _edit(self):
        edit = call("edit_file", path="draft", old="END", new=f"{self._mark('draft')}\nEND")
        return [call("read_file", path="draft"), edit]

    def _append(self):
        return [call("append_file", path="notes", content=f"{self._mark('notes')}\n")]

    def _speech(self):
        return [call("glob", pattern=self._mark())]

    def _read(self):
        return [call("read_file", path="reference"), *self._speech()]

    def _together(self):
        return [*self._speech(), *self._speech(), *self._append(), *self._command(), *self._append()]


def _reached(body):
    return max(map(int, MARK.findall(json.dumps(body))), default=-1)
