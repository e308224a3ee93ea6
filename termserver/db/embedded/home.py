"""Where the embedded server keeps its files, and who runs it."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import quote

import platformdirs

from termserver.errors import SetupError

ROLE = "termserver"
DATABASE = "postgres"
SOCKET = ".s.PGSQL.5432"
MAX_SOCKET_BYTES = 103  # Linux allows 107, macOS 103.


def is_root() -> bool:
    return os.geteuid() == 0


def server_account() -> tuple[int, int]:
    """The user and group that own the server. PostgreSQL will not run as root."""
    import pwd

    if not is_root():
        return os.geteuid(), os.getegid()
    nobody = pwd.getpwnam("nobody")
    return nobody.pw_uid, nobody.pw_gid


def make_private(folder: Path) -> None:
    """Create a folder that only the server may enter, or check that an existing one is such."""
    user, group = server_account()
    if not folder.exists():
        folder.mkdir(mode=0o700)
        os.chown(folder, user, group)
    found = folder.lstat()
    if found.st_uid != user or found.st_mode & 0o077:
        raise SetupError(f"{folder} is not private to the embedded server. Check its owner and its mode.")


@dataclass(frozen=True)
class Home:
    folder: Path

    @classmethod
    def from_environment(cls) -> Self:
        if os.name != "posix":
            raise SetupError("The embedded server needs Linux or macOS. Set TERMSERVER_URL, or use WSL.")
        folder = os.environ.get("TERMSERVER_HOME") or platformdirs.user_data_dir("termserver")
        return cls(Path(folder).expanduser().resolve())

    @property
    def data(self) -> Path:
        return self.folder / "data"

    @property
    def log(self) -> Path:
        return self.folder / "server.log"

    @property
    def exists(self) -> bool:
        return self.data.exists()

    @property
    def socket_folder(self) -> Path:
        """The data folder, which is private, unless its path cannot name a socket."""
        if len(os.fsencode(self.data / SOCKET)) <= MAX_SOCKET_BYTES and "," not in str(self.data):
            return self.data
        digest = hashlib.sha256(os.fsencode(self.data)).hexdigest()[:16]
        folder = Path("/tmp", f"termserver-{digest}")
        make_private(folder)
        return folder

    @property
    def url(self) -> str:
        return f"postgresql:///{DATABASE}?host={quote(str(self.socket_folder))}&port=5432&user={ROLE}"
