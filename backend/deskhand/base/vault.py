"""Encryption under the installation's master key, kept in the OS keyring or else in a private file."""

import logging

from deskhand.base.files import write_atomically
from deskhand.base.home import Home
from deskhand.base.locks import ProcessLock
from deskhand.base.problems import Problem
from deskhand.base.redaction import conceal

KEYRING_SERVICE = "Deskhand"

log = logging.getLogger(__name__)


class Vault:
    """Its methods block, since a keyring may ask the user to unlock it."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._keyring_key: str | None = None

    def seal(self, secret: str) -> str:
        from cryptography.fernet import Fernet

        conceal(secret)
        with ProcessLock(self._home.locks / "master-key"):
            key = self._from_file() or self._from_keyring() or self._keep(Fernet.generate_key().decode())
        try:
            return Fernet(key).encrypt(secret.encode()).decode()
        except ValueError as error:
            raise Problem(
                f"The master key is damaged; delete {self._home.master_key} and enter your keys again.",
                f"主密钥已损坏，请删除 {self._home.master_key} 后重新输入各项密钥。",
            ) from error

    def unseal(self, sealed: str) -> str:
        from cryptography.fernet import Fernet, InvalidToken

        # Both can exist: a secret saved over SSH, with the keyring out of reach, used the file.
        for source in (self._from_file, self._from_keyring):
            if key := source():
                try:
                    conceal(secret := Fernet(key).decrypt(sealed).decode())
                    return secret
                except (InvalidToken, ValueError):
                    continue
        raise Problem(
            "A saved key cannot be decrypted; unlock your system keyring, or enter the key again.",
            "无法解密已保存的密钥，请解锁系统钥匙串，或重新输入密钥。",
        )

    def _from_file(self) -> str | None:
        path = self._home.master_key
        return path.read_text(errors="replace").strip() if path.exists() else None

    def _from_keyring(self) -> str | None:
        import keyring

        if self._keyring_key is None:
            try:
                self._keyring_key = keyring.get_password(KEYRING_SERVICE, str(self._home.path))
            except Exception as error:  # each backend raises its own
                log.info("The keyring is not available: %s", error)
        return self._keyring_key

    def _keep(self, key: str) -> str:
        import keyring

        try:
            # Asked again so that a locked keyring's key is never replaced.
            if keyring.get_password(KEYRING_SERVICE, str(self._home.path)) is None:
                keyring.set_password(KEYRING_SERVICE, str(self._home.path), key)
        except Exception as error:
            log.info("The keyring is not available: %s", error)
        if kept := self._from_keyring():
            return kept
        write_atomically(self._home.master_key, key.encode(), private=True)
        return key
