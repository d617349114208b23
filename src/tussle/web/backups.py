"""All that a GM has stored, in one zip file, and restoring that file on either host."""

import io
import os
import re
import zlib
from base64 import b64encode
from pathlib import Path
from typing import Annotated
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from tussle.campaign.party_file import PartyFile, copies_in
from tussle.core.errors import FileError, failing
from tussle.core.plumbing.grouping import grouped
from tussle.files import remembered_powers
from tussle.files.limits import MB, check_size
from tussle.files.writing import unused_path, write_whole
from tussle.table.saving.journal import SUFFIX
from tussle.web.saved_fights import SavedFights

FORMAT = 1
LISTING = "tussle-backup.json"
MAX_UNZIPPED = 512 * MB

# Only files that match these patterns are backed up or restored. So a backup holds no key to the
# players' links, and cannot write outside the folder.
_STEM = r"[^./\\:\0][^/\\:\0]*"
_FIGHT = re.compile(rf"{_STEM}\.jsonl")
_OF_A_PARTY = re.compile(
    rf"parties/(?:(?P<party>{_STEM})\.(?:toml|fight)"
    rf"|earlier/(?P<earlier>{_STEM})-\d{{8}}-\d{{6}}(?:-\d+)?\.toml)"
)
_OTHER = re.compile(rf"removed/{_STEM}\.jsonl|{_STEM}\.(?:bak|toml)")


SheetKey = Annotated[str, Field(pattern=r"^[0-9a-z]{1,40}$")]


class DroppedSheet(BaseModel):
    """A file that the GM dropped into a draft."""

    name: str
    content: Base64Bytes


class PageStorage(BaseModel):
    """What the builder's page keeps in the browser: each draft's text, and the drafts' sheets."""

    drafts: dict[str, str] = {}
    sheets: dict[SheetKey, DroppedSheet] = {}


class _Listing(BaseModel):
    """`files` has each file's time, in seconds since 1970. `sheets` has each sheet's file name."""

    format: int
    files: dict[str, float] = {}
    drafts: dict[str, str] = {}
    sheets: dict[SheetKey, str] = {}


class Restored(PageStorage):
    """How many fights, parties and described powers were new here, and what the page is to keep.

    `notes` say what was not restored, and why.
    """

    fights: int
    parties: int
    powers: int
    notes: list[str]


def _belongs(name: str) -> bool:
    return any(kind.fullmatch(name) for kind in (_FIGHT, _OF_A_PARTY, _OTHER))


def back_up(fights: SavedFights, page: PageStorage) -> bytes:
    folder = fights.folder
    found = [*folder.glob("*"), *folder.glob("removed/*"), *folder.glob("parties/**/*")]
    paths = {path.relative_to(folder).as_posix(): path for path in found}
    paths |= {id + SUFFIX: path for id, path in fights.paths().items()}
    listing = _Listing(format=FORMAT, drafts=page.drafts)
    with ZipFile(zipped := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, path in sorted(paths.items()):
            if _belongs(name) and path.is_file():
                with failing(f"{path} cannot be read"):
                    archive.writestr(name, path.read_bytes())
                    listing.files[name] = path.stat().st_mtime
        for key, sheet in page.sheets.items():
            archive.writestr(f"sheets/{key}", sheet.content)
            listing.sheets[key] = sheet.name
        archive.writestr(LISTING, listing.model_dump_json())
    return zipped.getvalue()


def is_backup(content: bytes) -> bool:
    return content.startswith(b"PK") and LISTING.encode() in content


def restore(fights: SavedFights, content: bytes) -> Restored:
    """Add what the folder lacks. Where both have changed a fight or a party, both are kept."""
    restoring = _Restoring(fights.folder, content)
    cure = "Nothing was lost. Put that right, and restore it again."
    with failing("The backup could not all be restored", cure):
        return Restored(
            fights=restoring.fights(),
            parties=restoring.parties(),
            powers=restoring.powers(),
            notes=restoring.notes,
            drafts=restoring.listing.drafts,
            sheets=restoring.sheets,
        )


def _unzip(content: bytes) -> tuple[_Listing, dict[str, bytes], dict[str, DroppedSheet]]:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            size = sum(each.file_size for each in archive.infolist())
            check_size(size, MAX_UNZIPPED, "an unzipped backup")
            listing = _Listing.model_validate_json(archive.read(LISTING))
            if listing.format > FORMAT:
                raise FileError("That backup is from a later Tussle. Upgrade, and try again.")
            files = {name: archive.read(name) for name in listing.files if _belongs(name)}
            sheets = {
                key: DroppedSheet(name=name, content=b64encode(archive.read(f"sheets/{key}")))
                for key, name in listing.sheets.items()
            }
            return listing, files, sheets
    except (BadZipFile, KeyError, ValidationError, EOFError, RuntimeError, zlib.error):
        raise FileError(
            "That backup is damaged, so nothing was restored. Use the file just as it was"
            " downloaded, or download another."
        ) from None


class _Restoring:
    """Puts a backup's files into a folder that may have other versions of them."""

    def __init__(self, folder: Path, backup: bytes) -> None:
        self._folder = folder
        self.listing, self._files, self.sheets = _unzip(backup)
        self.notes: list[str] = []

    def fights(self) -> int:
        """Restore the fights, with the kept copies and removed ones, and say how many were new."""
        for name in filter(_OTHER.fullmatch, self._files):
            if name != remembered_powers.FILENAME and not (path := self._folder / name).exists():
                self._write(name, path)
        return sum(self._fight(name) for name in self._files if _FIGHT.fullmatch(name))

    def _fight(self, name: str) -> bool:
        """A saved fight only grows, so a later version of it starts with the earlier one."""
        backed_up, path = self._files[name], self._folder / name
        saved = self._folder.glob(f"*{SUFFIX}")
        versions = (each for each in saved if each.stem.startswith(path.stem))
        if any(each.read_bytes().startswith(backed_up) for each in versions):
            return False
        if path.exists() and not backed_up.startswith(path.read_bytes()):
            path = unused_path(self._folder, path.stem, SUFFIX)
        self._write(name, path)
        return True

    def parties(self) -> int:
        """Restore the parties, with their earlier versions, and say how many were new."""
        found = filter(None, map(_OF_A_PARTY.fullmatch, self._files))
        names = grouped((each["party"] or each["earlier"], each[0]) for each in found)
        return sum(self._party(stem, own) for stem, own in names.items())

    def _party(self, stem: str, names: list[str]) -> bool:
        folder = self._folder / "parties"
        path, backed_up = folder / f"{stem}.toml", self._files.get(f"parties/{stem}.toml")
        known = [*folder.glob("*.toml"), *copies_in(folder).get(stem, [])]
        if path.exists():
            if backed_up is None or any(each.read_bytes() == backed_up for each in known):
                return False
            if path.read_bytes() in (self._files[name] for name in names):
                PartyFile(path).keep_a_copy()  # the backup has a later version of this party
            else:
                path = unused_path(folder, stem, ".toml")
        for name in names:
            target = self._folder / name
            self._write(name, target.with_name(path.stem + target.name.removeprefix(stem)))
        return backed_up is not None

    def powers(self) -> int:
        """Add the described powers that are not described here, and say how many there were."""
        if (content := self._files.get(remembered_powers.FILENAME)) is None:
            return 0
        try:
            added, differing = remembered_powers.RememberedPowers(self._folder).add_from(content)
        except FileError as error:
            self.notes.append(f"The described powers were not restored. {error}")
            return 0
        if differing:
            names = ", ".join(differing)
            self.notes.append(f"The backup describes {names} differently. Yours was kept.")
        return len(added)

    def _write(self, name: str, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, self._files[name])
        if 0 < (time := self.listing.files[name]) < 2**32:
            os.utime(path, (time, time))
