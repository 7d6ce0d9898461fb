"""What a plugin may ask for, and how each request is put to the user."""

import re
from urllib.parse import urlsplit

from deskhand.guard.egress.address import destination
from deskhand.guard.reach import Destination
from deskhand.protocol.shape import Words

# Not one that a manifest lists: having a Python part is asking for it.
PYTHON = "python"
PLAIN = {
    "conversation.read": (
        "Read the whole conversation, including what tools read and printed",
        "读取整个对话，包括工具读到和输出的内容",
    ),
    "todo.read": ("Read the todo list", "读取待办列表"),
    "todo.write": ("Change the todo list, which the agent follows", "更改智能体遵循的待办列表"),
    "composer": ("Put text in the message box", "在输入框中填入文字"),
    "messages.send": (
        "Send messages in your name, which set the agent to work",
        "以你的名义发送消息，让智能体开始工作",
    ),
    "model": ("Ask your model, at your cost", "调用你的模型，费用由你承担"),
    "files.read": ("List and read files in the conversation's folder", "列出并读取对话文件夹中的文件"),
    "files.write": (
        "Write files in the conversation's folder, with the usual approvals and undo",
        "在对话文件夹中写入文件，照常需要确认，也可撤销",
    ),
}
TOOL = re.compile(r"tool:(?!use_tool$)([\w-]{1,128})", re.ASCII)
NETWORK = re.compile(r"network:([\w.-]+|\[[0-9a-f:]+\])(:\d+)?", re.ASCII)


def host_of(permission: str) -> Destination | None:
    """Without a port it is HTTPS's. Raises ValueError if what follows `network:` is no host."""
    if not NETWORK.fullmatch(permission):
        return None
    address = urlsplit(f"//{permission.partition(':')[2]}")
    return destination(address.hostname or "", 443 if address.port is None else address.port)


def words(permission: str) -> Words:
    """Raises ValueError if there is no such permission."""
    if permission in PLAIN:
        return Words(en=PLAIN[permission][0], zh=PLAIN[permission][1])
    if tool := TOOL.fullmatch(permission):
        return Words(
            en=f"Use the tool {tool[1]}, with the usual approvals", zh=f"使用工具 {tool[1]}，照常需要确认"
        )
    if host := host_of(permission):
        name = host.host if host.port == 443 else f"{host.host}:{host.port}"
        en, zh = (
            (", on your computer or your own network", "（位于本机或内部网络）") if host.private else ("", "")
        )
        return Words(en=f"Send what it knows to {name}{en}", zh=f"将它获知的内容发送到 {name}{zh}")
    raise ValueError(f"{permission[:60]!r} is not one of {', '.join(PLAIN)}, tool:NAME or network:HOST")
