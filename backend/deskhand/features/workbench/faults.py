"""What the system refuses about a file, told as something that the user can fix."""

import contextlib
import errno
from collections.abc import Iterator

from deskhand.base.problems import Conflict, NotFound, Problem


def taken(name: str) -> Conflict:
    return Conflict(f"{name} already exists; choose another name.", f"{name} 已存在，请换一个名称。")


@contextlib.contextmanager
def explained(name: str) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise taken(name) from None
    except FileNotFoundError:
        raise NotFound(
            f"{name} is not there; it may have been moved or deleted.", f"{name} 不存在，可能已被移动或删除。"
        ) from None
    except PermissionError:
        raise Problem(
            f"The system denies access to {name}; check its permissions, or close the program that has it.",
            f"系统拒绝访问 {name}，请检查其权限，或关闭正在使用它的程序。",
        ) from None
    except OSError as error:
        if error.errno == errno.ENAMETOOLONG:
            raise Problem("That name is too long; shorten it.", "名称过长，请缩短。") from None
        raise Problem(
            f"The system refused {name} ({error.strerror}); check the name and the disk.",
            f"系统无法处理 {name}（{error.strerror}），请检查名称和磁盘。",
        ) from None
