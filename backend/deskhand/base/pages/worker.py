"""The process that reads responses. A job is a line of JSON and then its bytes; an answer is a line."""

import json
import sys
from dataclasses import asdict

from deskhand.base.pages.document import Unreadable
from deskhand.base.pages.reading import read

# A few frames for each of the 2,048 levels that libxml2 allows.
FRAMES = 10_000
MOST_MEMORY = 2 * 2**30


def main() -> None:
    sys.setrecursionlimit(FRAMES)
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    while line := sys.stdin.buffer.readline():
        job = json.loads(line)
        data = sys.stdin.buffer.read(job.pop("size"))
        try:
            answer = asdict(read(data, **job))
        except Unreadable as error:
            answer = {"unreadable": str(error)}
        sys.stdout.buffer.write(json.dumps(answer, ensure_ascii=False).encode(errors="replace") + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
