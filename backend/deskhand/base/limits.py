"""How much one message may hold. The CLI checks this before it reads any file."""

from collections.abc import Sequence

from deskhand.base.problems import Problem

PROMPT_CHARACTERS = 1_000_000
FILES = 10
FILE_MB = 20
TOTAL_MB = 50


def check_message(prompt: str, sizes: Sequence[tuple[str, int]]) -> None:
    if not prompt.strip() and not sizes:
        raise Problem("The message is empty; say what Deskhand should do.", "消息为空，请说明要做什么。")
    if len(prompt) > PROMPT_CHARACTERS:
        raise Problem(
            f"The message is longer than {PROMPT_CHARACTERS:,} characters; attach it as a file instead.",
            f"消息超过 {PROMPT_CHARACTERS:,} 个字符，请改为以文件形式附加。",
        )
    for name, size in sizes:
        if size > FILE_MB * 2**20:
            raise Problem(
                f"{name} is larger than {FILE_MB} MB; put it in the workspace and name it instead.",
                f"{name} 超过 {FILE_MB} MB，请将它放入工作文件夹并在消息中提及。",
            )
    if len(sizes) > FILES or sum(size for _, size in sizes) > TOTAL_MB * 2**20:
        raise Problem(
            f"A message holds at most {FILES} files and {TOTAL_MB} MB; put them in the workspace instead.",
            f"一条消息最多附加 {FILES} 个文件、共 {TOTAL_MB} MB，请改为将它们放入工作文件夹。",
        )
