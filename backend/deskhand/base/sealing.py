"""Secrets under a passphrase, for an export or a backup."""

import base64
import hashlib
import os

from deskhand.base.problems import Problem

SHORTEST_PASSPHRASE = 8


def _key(passphrase: str, salt: bytes) -> bytes:
    secret = passphrase.encode(errors="replace")
    return base64.urlsafe_b64encode(
        hashlib.scrypt(secret, salt=salt, n=2**17, r=8, p=1, maxmem=2**28, dklen=32)
    )


def seal(text: str, passphrase: str) -> str:
    from cryptography.fernet import Fernet

    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise Problem(
            f"The passphrase is too short; use at least {SHORTEST_PASSPHRASE} characters.",
            f"口令太短，请至少使用 {SHORTEST_PASSPHRASE} 个字符。",
        )
    salt = os.urandom(16)
    return f"{salt.hex()}:{Fernet(_key(passphrase, salt)).encrypt(text.encode()).decode()}"


def unseal(sealed: str, passphrase: str) -> bytes:
    from cryptography.fernet import Fernet, InvalidToken

    salt, _, token = sealed.partition(":")
    try:
        return Fernet(_key(passphrase, bytes.fromhex(salt))).decrypt(token)
    except (InvalidToken, ValueError):
        raise Problem(
            "The passphrase does not open this file's secrets; enter the one it was saved with.",
            "此口令无法解开文件中的密钥，请输入保存时设置的口令。",
        ) from None
