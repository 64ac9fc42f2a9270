"""Taking articles out of a workspace."""

from collections.abc import Sequence
from pathlib import Path

from kb.errors import NewstrailError
from kb.workspace import Workspace
from pipeline.files import WORKSPACE


def remove_articles(out: Path, targets: Sequence[str], gone: bool) -> int:
    """Remove the articles with these ids or from these files and folders and, with `gone`, all whose files have gone.

    Returns how many. If any target matches nothing, nothing is removed.
    """
    with Workspace.open(out / WORKSPACE), Workspace.edit(out / WORKSPACE) as workspace:
        catalogue = workspace.catalogue()
        doomed = {key for key, _, paths in catalogue if gone and paths and not any(Path(p).exists() for p in paths)}
        for target in targets:
            places = {Path(target).absolute(), Path(target).resolve()}
            matched = {key for key, id_, _ in catalogue if id_ == target} or {
                key for key, _, paths in catalogue if any(Path(p).is_relative_to(at) for p in paths for at in places)
            }
            if not target or not matched:
                raise NewstrailError(f"{out / WORKSPACE}: no article has the id {target!r}, or came from such a path")
            doomed |= matched
        workspace.remove(doomed)
    return len(doomed)
