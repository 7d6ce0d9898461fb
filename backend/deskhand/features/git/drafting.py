"""A commit message for what is staged, from the fast model."""

import os
import re
from functools import partial
from pathlib import Path

from deskhand.agent.aside import Aside
from deskhand.agent.conversations import Conversations
from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.features.git.changes import PLAIN_DIFF
from deskhand.features.git.runner import Git
from deskhand.models import tokens
from deskhand.models.providers import default_model
from deskhand.models.roles import Roles
from deskhand.protocol.events import RunStarted
from deskhand.protocol.git import MESSAGE_CHARACTERS
from deskhand.runtime.runs import Runs

DIFF_TOKENS = 12_000
FENCE = re.compile(r"\A```\w*\n|\n```\Z")


async def draft(runs: Runs, account: Account, conversation: str, git: Git) -> str:
    staged = await git.read("diff", *PLAIN_DIFF, "--staged", "--stat", "--patch", *git.pathspecs())
    if not staged.text:
        raise Problem(
            "Nothing is staged; stage the files to describe.", "没有暂存的改动，请先暂存要描述的文件。"
        )
    recent = await git.probe("log", "-8", "--format=%s")
    subjects = "" if recent.code else recent.text
    material = f"<recent>\n{subjects}\n</recent>\n<diff>\n{tokens.clip(staged.text, DIFF_TOKENS)}\n</diff>"
    # The conversation's own model, so that one kept on this computer sends no diff elsewhere.
    started = await Conversations(account).events_of(conversation, "run_started")
    name = RunStarted.model_validate_json(started[-1]).model if started else None
    name = name or default_model(runs.installation.settings.read(), os.environ)
    main = await runs.library.inspect(await runs.library.find(name, account, os.environ), os.environ)
    models = Roles(runs.library, account, os.environ, main)
    instructions = Path(__file__).with_name("draft.md").read_text(encoding="utf-8")
    aside = Aside(models, partial(runs.record, account, conversation))
    reply = await aside.write("draft", await models.fast(), instructions, material, patient=False)
    if not (message := FENCE.sub("", reply).replace("\0", "").strip()):
        raise Problem(
            "The model wrote no message; try again, or write one.", "模型没有写出提交说明，请重试或自己填写。"
        )
    return message[:MESSAGE_CHARACTERS]
