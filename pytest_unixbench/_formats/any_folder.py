"""Read a challenge folder of whichever format."""

from collections.abc import Mapping
from pathlib import Path

from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._formats.layout import HARBOR, METADATA, metadata_file


def read_folder(folder: Path, variables: Mapping[str, str] = {}) -> Challenge:
    if (marker := metadata_file(folder).name) in METADATA:
        return read_challenge(folder)
    from pytest_unixbench._formats.harbor import read_harbor
    from pytest_unixbench._formats.terminal_bench import read_terminal_bench

    try:
        return (read_harbor if marker == HARBOR else read_terminal_bench)(folder, variables)
    except OSError as error:
        raise ChallengeError(f"{error.filename or folder}: {error.strerror}") from None
