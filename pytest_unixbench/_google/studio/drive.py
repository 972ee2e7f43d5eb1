"""The `google_drive` evaluator."""

import re

from pytest_unixbench._google.client import Client, every
from pytest_unixbench._google.practice.tree import DOCUMENT, FOLDER
from pytest_unixbench._google.studio.presence import require_presence
from pytest_unixbench._google.wire import Json


class Drive:
    def __init__(self, client: Client) -> None:
        self._files = client.drive.files()

    def check_file_exists(self, file_name: str, exists: bool, content: str | None = None) -> None:
        self._require(self._find(file_name, content=content), exists, "file", file_name, content)

    def check_folder_exists(self, folder_name: str, exists: bool) -> None:
        self._require(self._find(folder_name, FOLDER), exists, "folder", folder_name)

    def create_folder(self, folder_name: str) -> None:
        self._files.create(body={"name": folder_name, "mimeType": FOLDER}).execute()

    def delete_file(self, file_name: str) -> None:
        self._delete([each for each in self._find(file_name) if each["mimeType"] != FOLDER])

    def delete_folder(self, folder_name: str) -> None:
        self._delete(self._find(folder_name, FOLDER))

    def _require(
        self, found: list[Json], exists: bool, kind: str, name: str, content: str | None = None
    ) -> None:
        """What is in the trash is neither there nor gone."""
        counted = [each for each in found if not (exists and each["trashed"])]
        holding = "" if content is None else f" that holds {content!r:.80}"
        binned = ", in the trash" * all(each["trashed"] for each in counted) * bool(counted)
        require_presence(counted, exists, f"{kind} {name!r}{holding}{binned}")

    def _find(self, name: str, kind: str | None = None, content: str | None = None) -> list[Json]:
        """The user's own alone: a reset must not touch what others have shared."""
        escaped = re.sub(r"(['\\])", r"\\\1", name)
        query = f"name = '{escaped}' and 'me' in owners"
        fields = "nextPageToken,files(id,name,mimeType,trashed)"
        return [
            each
            for each in every(self._files, "files", q=query, fields=fields)
            if each["name"] == name and kind in (None, each["mimeType"])
            if content is None or self._text(each) == content.strip()
        ]

    def _text(self, file: Json) -> str | None:
        if file["mimeType"] == DOCUMENT:
            request = self._files.export_media(fileId=file["id"], mimeType="text/plain")
        elif file["mimeType"].startswith("application/vnd.google-apps."):
            return None
        else:
            request = self._files.get_media(fileId=file["id"])
        return str(request.execute().decode("utf-8-sig", "replace").replace("\r\n", "\n").strip())

    def _delete(self, files: list[Json]) -> None:
        for each in files:
            self._files.delete(fileId=each["id"]).execute()
